@seeds
Feature: A seed decides the text

  Scenario Outline: Equal seeds give identical text, one after another
    Given <slots> slots
    And <temperature> temperature
    And 4 prompts "Once upon a time" with seed 42
    When the requests are sent one after another
    Then all predictions are equal

    Examples:
      | slots | temperature |
      | 1     | 0           |
      | 1     | 1           |
