@beams @sampler
Feature: Beam search finds the beams that transformers finds

  The search is driven through the server's token probabilities. The tables come from fixtures/reference/.

  Scenario: The beams are those of transformers
    Given the generated model "often-ending"
    And 4 slots
    And the prompt cache is on
    When a beam search runs with:
      | prompt tokens  | 1 333 444 270 |
      | width          | 4             |
      | max tokens     | 36            |
      | length penalty | 1.0           |
      | early stopping | true          |
    Then the beams are:
      | tokens                                                            | score     |
      | 304 460 269 468 406 298 341 287 2                                 | -1.190893 |
      | 304 460 269 468 406 298 341 374 341 442 269 357 356 341 403 355 2 | -1.231699 |
      | 304 460 269 468 406 298 341 374 341 481 304 420 2                 | -1.240660 |
      | 304 460 269 468 406 298 341 287 370 442 269 450 2                 | -1.256449 |
    When a beam search runs with:
      | prompt tokens  | 1 300 301 |
      | width          | 2         |
      | max tokens     | 20        |
      | length penalty | -0.5      |
      | early stopping | true      |
    Then the beams are:
      | tokens                                                                          | score       |
      | 283 495 439 439 2                                                               | -14.712687  |
      | 283 495 439 335 415 439 439 439 439 439 439 439 439 439 398 453 356 439 398 467 | -109.699684 |

  Scenario: The beams are the same over slot counts, with the cache on or off
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 3                |
      | max tokens | 6                |
    Given the prompt cache is on
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 3                |
      | max tokens | 6                |
    Given 2 slots
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 3                |
      | max tokens | 6                |
    Given 4 slots
    And the prompt cache is off
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 3                |
      | max tokens | 6                |
    Then every search gives the same beams

  Scenario: Width 1 is greedy decoding
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 1                |
      | max tokens | 12               |
    Then the beam is what greedy decoding gives

  Scenario: Returning fewer beams than the width gives the head of the list
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 4                |
      | max tokens | 4                |
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 4                |
      | returned   | 2                |
      | max tokens | 4                |
    Then every search gives the same beams

  Scenario: A server's own beam search finds the same beams
    When a beam search runs with:
      | prompt     | Once upon a time |
      | width      | 3                |
      | max tokens | 6                |
      | scoring    | vLLM             |
    Then the server's own beam search gives the same beams
