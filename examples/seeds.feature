Feature: A seed decides the text

  Scenario: Four requests share a batch
    Given 4 slots
    And the prompt "Once upon a time" with seeds 1, 1, 2 and 2
    When the requests start together
    Then answers with the same seed are identical, drift aside
    And answers with different seeds differ
