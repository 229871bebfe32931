@settings
Feature: A stored run

  Scenario: A token bias given at launch
    Given the generated model "small"
    And 2 slots
    And 2 max tokens to predict
    And the server flags "--logit-bias 300+100"
    And 2 prompts "Hello"
    When the requests start together
    Then the flags have the effect of {"logit_bias": [[300, 100]]}

  Scenario Outline: One seed repeats
    Given <slots> slots
    And 2 prompts "Hello" with seed 7
    When the requests are sent one after another
    Then all predictions are equal

    Examples:
      | slots |
      | 1     |
