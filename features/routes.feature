@routes @chat
Feature: Every route delivers the same output, whole

  Background:
    Given 1 temperature
    And 16 max tokens to predict
    And the prompt cache is off

  Scenario Outline: The native and OpenAI routes agree, streamed or not
    Given <model>
    And a request to "/completion" with {"prompt": "Once upon a time"}
    And a request to "/completion" with {"prompt": "Once upon a time", "stream": true}
    And a request to "/v1/completions" with {"prompt": "Once upon a time"}
    And a request to "/v1/completions" with {"prompt": "Once upon a time", "stream": true}
    And every request has <fields>
    When the requests are sent one after another
    Then all answers are equal, bit for bit

    Examples:
      | case                | model                              | fields             |
      | ending at the limit | continuous batching                | {}                 |
      | with one token      | continuous batching                | {"max_tokens": 1}  |
      | ending by itself    | the generated model "often-ending" | {"max_tokens": 99} |

  Scenario: Chat gives the answer to its rendered prompt, streamed or not
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And it has {"stream": true}
    And a request to "/v1/chat/completions":
      """
      { "messages": [{ "role": "user", "content": [{ "type": "text", "text": "Tell me a story" }] }] }
      """
    And a request to "/completion" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And its messages are rendered as a prompt
    When the requests are sent one after another
    Then all answers are equal, bit for bit

  Scenario Outline: The other chat routes give chat's answer, streamed or not
    Given 0 temperature
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "<route>" with {"<field>": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "<route>" with {"<field>": [{"role": "user", "content": "Tell me a story"}], "stream": true}
    When the requests are sent one after another
    Then all answers are equal, drift aside

    Examples:
      | case      | route         | field    |
      | messages  | /v1/messages  | messages |
      | responses | /v1/responses | input    |

  Scenario Outline: A stream opens properly when its first character spans several tokens
    Given the server flags "--grammar 'root ::= \"€a\"'"
    And 0 temperature
    And a request to "<route>" with {"<field>": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "<route>" with {"<field>": [{"role": "user", "content": "Tell me a story"}], "stream": true}
    When the requests are sent one after another
    Then all predictions are equal
    And a character of several bytes came

    Examples:
      | case      | route         | field    |
      | messages  | /v1/messages  | messages |
      | responses | /v1/responses | input    |

  Scenario: Infill is the same streamed or not
    Given the generated model "infill"
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end"}
    And the server supports it
    And a request to "/infill" with {"input_prefix": "Once upon", "input_suffix": "the end", "stream": true}
    When the requests are sent one after another
    Then all answers are equal, bit for bit

  Scenario Outline: Asking for probabilities changes no token
    Given <setting>
    And every request has {"top_p": 1, "min_p": 0}
    And a prompt "Write a very long story about AI." with {"n_probs": 0}
    And a prompt "Write a very long story about AI." with {"n_probs": 5}
    And a prompt "Write a very long story about AI." with {"n_probs": 5, "post_sampling_probs": true}
    When the requests are sent one after another
    Then all predictions are equal

    Examples:
      | case                    | setting                |
      | sampling on the CPU     | continuous batching    |
      | sampling on the backend | the server flags "-bs" |

  Scenario: Reports of progress and timing change no token
    Given 32 as batch size
    And a prompt of 100 tokens
    And a prompt of 100 tokens
    And it has {"stream": true, "return_progress": true, "timings_per_token": true}
    When the requests are sent one after another
    Then all answers are equal, bit for bit

  Scenario Outline: A stream ends where the whole reply does, on the completion routes
    Given every request has <fields>
    And a request to "/completion" with {"prompt": "Once upon a time"}
    And a request to "/completion" with {"prompt": "Once upon a time", "stream": true}
    And a request to "/v1/completions" with {"prompt": "Once upon a time"}
    And a request to "/v1/completions" with {"prompt": "Once upon a time", "stream": true}
    When the requests are sent one after another
    Then all predictions are equal
    And <outcome>

    Examples:
      | case                                 | outcome                      | fields                                                          |
      | at a stop word of several tokens     | every text is "bade "        | {"grammar": "root ::= \"bade kilo muse\"", "stop": ["kilo mu"]} |
      | past a stop word that nearly matches | every text is "bade kilo mu" | {"grammar": "root ::= \"bade kilo mu\"", "stop": ["de kiloZ"]}  |
      | by itself, inside a stop word        | every text is "bade ki"      | {"grammar": "root ::= \"bade ki\"", "stop": ["kiZ"]}            |
      | at the limit, inside a stop word     | every text contains "aaa"    | {"grammar": "root ::= [a]{200}", "stop": ["aZ"]}                |
      | after characters of several tokens   | every text is "a€é😀"         | {"grammar": "root ::= \"a€é😀\""}                                |

  Scenario Outline: A stream ends where the whole reply does, in chat
    Given every request has <fields>
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Tell me a story"}]}
    And it has {"stream": true}
    When the requests are sent one after another
    Then all predictions are equal
    And <outcome>

    Examples:
      | case                                 | outcome                      | fields                                                           |
      | at a stop word of several tokens     | every text is "bade"         | {"grammar": "root ::= \"bade kilo muse\"", "stop": [" kilo mu"]} |
      | past a stop word that nearly matches | every text is "bade kilo mu" | {"grammar": "root ::= \"bade kilo mu\"", "stop": ["de kiloZ"]}   |
      | by itself, inside a stop word        | every text is "bade ki"      | {"grammar": "root ::= \"bade ki\"", "stop": ["kiZ"]}             |
      | at the limit, inside a stop word     | every text contains "aaa"    | {"grammar": "root ::= [a]{200}", "stop": ["aZ"]}                 |
      | after characters of several tokens   | every text is "€é😀a"         | {"grammar": "root ::= \"€é😀a\""}                                 |

  Scenario: A stream ends where the whole reply does when the context is full
    Given 256 KV cache size
    And context shift is off
    And every request has {"n_predict": 40, "ignore_eos": true}
    And a prompt of 240 tokens
    And a prompt of 240 tokens
    And it has {"stream": true}
    When the requests are sent one after another
    Then all answers are equal, bit for bit

  Scenario: A reply that continues the assistant's message is the same streamed or not
    Given every request has {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}]}
    And a request to "/v1/chat/completions" with {}
    And a request to "/v1/chat/completions" with {"stream": true}
    When the requests are sent one after another
    Then all predictions are equal

  Scenario: Text of several bytes a character is the same streamed or not
    Given the generated model "multi-byte"
    And every request has {"n_predict": 200, "stop": ["a"]}
    And a request to "/completion" with {"prompt": "Once upon a time"}
    And a request to "/completion" with {"prompt": "Once upon a time", "stream": true}
    And a request to "/v1/completions" with {"prompt": "Once upon a time", "stream": true}
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a character of several bytes came

  Scenario Outline: Every token id is delivered, when characters span several tokens
    Given the generated model "default"
    And a prompt "Write a very long story about AI." with {"grammar": "root ::= \"€€\"", "stream": <stream>}
    When the request is sent
    Then every token comes with its id
    And a character of several bytes came

    Examples:
      | case     | stream |
      | whole    | false  |
      | streamed | true   |

  Scenario Outline: Every token's probabilities are delivered, when a stop word nearly matches
    Given every request has {"grammar": "root ::= \"bade kilo \" [a-c]{200}", "stop": ["de kiloZ"], "stream": true}
    And a request to "<route>" with <body>
    When the request is sent
    Then every token comes with its probabilities

    Examples:
      | case   | route                | body                                                           |
      | native | /completion          | {"prompt": "Once upon a time"}                                 |
      | chat   | /v1/chat/completions | {"messages": [{"role": "user", "content": "Tell me a story"}]} |
