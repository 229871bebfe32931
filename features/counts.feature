@work
Feature: The server spares a request what it promises to

  The text is right in all of these either way. What can go wrong is how much the server computes, keeps or drafts for a
  request, and when it gets to it. The generated work feature tries the same on every kind of memory and drafter.

  Background:
    Given the prompt cache is on
    And 0 temperature
    And 4 max tokens to predict

  @kv @chat
  Scenario Outline: A conversation does not compute its earlier turns again
    Given the generated model "<model>"
    And <setting>
    And a chat message "The tide came in at noon, and went out again at dusk. What did it leave on the sand, and why?"
    And it only prepares the server
    When the request is sent
    Given the conversation goes on with "Go on"
    When the request is sent
    Then each request reuses at least 40 tokens

    Examples:
      | case              | model | setting                           |
      | plain             | chat  | continuous batching               |
      | with a projector  | chat  | the generated projector is loaded |
      | among other slots | chat  | 4 slots                           |

  @kv @chat
  Scenario: A picture that was cached is not computed again
    Given the generated model "chat"
    And the generated projector is loaded
    And a chat message "What is this?"
    And it has the picture "red"
    And it only prepares the server
    And a chat message "What is this?"
    And it has the picture "red"
    When the requests are sent one after another
    Then each request computes at most 2 tokens
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  @kv
  Scenario Outline: An adapter that stays as it was leaves the cache in use
    Given the adapter A is loaded
    And every request has <fields>
    And a prompt of 100 tokens with {"n_predict": 1}
    And it only prepares the server
    And a prompt of 105 tokens
    When the requests are sent one after another
    Then each request computes 5 tokens
    And the set-up took part

    Examples:
      | case             | fields                              |
      | from the launch  | {}                                  |
      | from the request | {"lora": [{"id": 0, "scale": 0.5}]} |

  # The window is widened, since some builds make no checkpoint of fewer than 64 tokens.
  @kv
  Scenario: A prompt that fits in the window is not computed again for a new end
    Given the generated model "sliding-window"
    And the server flags "--override-kv gemma3.attention.sliding_window=int:128"
    And a prompt of the tokens "1-110" with {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-108 501-502"
    When the requests are sent one after another
    Then each request reuses at least 40 tokens
    And each answer is the same as alone, drift aside

  # This model keeps 1 KiB for a token.
  @kv
  Scenario: The host cache keeps no prompt that is larger than its limit
    Given the generated model "default"
    And the server flags "--cache-ram 1"
    And 1 max tokens to predict
    And a prompt of the tokens "1-600"
    And it only prepares the server
    And a prompt of the tokens "3001-3020"
    And it only prepares the server
    And a prompt of the tokens "1-1500"
    When the requests are sent one after another
    Then each request reuses 600 tokens
    Given a prompt of the tokens "2001-2020"
    And it only prepares the server
    And a prompt of the tokens "1-1500"
    When the requests are sent one after another
    Then each request reuses 0 tokens

  @kv @sampler @speculation
  Scenario: A repeated request gets the drafts that it gets alone
    Given "ngram-simple" speculation drafts up to 8 tokens
    And every request has {"n_predict": 400, "grammar": "root ::= \"0123456789#$%&*+=@\"{6}"}
    And 2 prompts "Write a very long story about AI."
    When the requests are sent one after another
    Then each request drafts as many tokens as alone
    And drafts were made
    And the cache was hit

  @scheduler
  Scenario Outline: Requests that wait are served in the order that they came
    Given <slots> slots
    And 8 prompts "Once upon a time" with different seeds
    When the requests start together
    Then no request is overtaken

    Examples:
      | slots |
      | 1     |
      | 3     |

  # Each neighbour is one long decode, during which the other client's next request comes in.
  @scheduler @timing
  Scenario: A waiting request is served while other clients keep sending
    Given the prompt cache is off
    And 1 max tokens to predict
    And a neighbour to "/completion" with {}
    And its input is 2000 tokens long
    And its client sends it 3 times in a row
    And a neighbour to "/completion" with {}
    And its input is 2000 tokens long
    And its client sends it 3 times in a row
    And a prompt "Once upon a time"
    When the requests start together
    Then no request is overtaken more than 1 time
