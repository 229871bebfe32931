@chat
Feature: A chat reply has the same parts however it is delivered

  The scripted models say a fixed thought and answer, so what differs is the server's doing.

  Background:
    Given 0 temperature
    And 200 max tokens to predict

  Scenario Outline: The thought and the answer come apart, whole or streamed
    Given the generated model "<model>"
    And a chat message "Is it sunny?"
    And <requirement>
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every thought contains "Let me look"
    And every thought lacks "<"
    And every content contains "<answer>"
    And every content lacks "look"
    And every answer ends by itself

    Examples:
      | case                   | model            | requirement                     | answer                    |
      | whole tags             | thinker          | the server supports it          | It is sunny at 18 °C.     |
      | tags split over tokens | thinker-split    | the server supports it          | It is sunny < 20 <th> °C. |
      | opened by the template | thinker-opened   | the server supports it          | It is sunny at 18 °C.     |
      | channels               | thinker-channels | the server can find its thought | It is sunny at 18 °C.     |

  # The limits before the first word have a scenario of their own, so that a fault there hides none here.
  Scenario Outline: A stream has the whole reply's parts at every token limit
    Given the generated model "<model>"
    And a chat message "Is it sunny?"
    And it goes to "<route>"
    And the server can find its thought
    And it is also queued as a stream
    And each is queued at every token limit from <first> to 16
    When the requests are sent one after another
    Then answers with the same token limit are equal, drift aside
    And a thought came

    Examples:
      | case                           | route                | model            | first |
      | whole tags on chat             | /v1/chat/completions | thinker          | 2     |
      | whole tags on messages         | /v1/messages         | thinker          | 2     |
      | whole tags on responses        | /v1/responses        | thinker          | 2     |
      | split tags on chat             | /v1/chat/completions | thinker-split    | 3     |
      | split tags on messages         | /v1/messages         | thinker-split    | 3     |
      | split tags on responses        | /v1/responses        | thinker-split    | 3     |
      | an opened thought on chat      | /v1/chat/completions | thinker-opened   | 1     |
      | an opened thought on messages  | /v1/messages         | thinker-opened   | 1     |
      | an opened thought on responses | /v1/responses        | thinker-opened   | 1     |
      | channels on chat               | /v1/chat/completions | thinker-channels | 4     |
      | channels on messages           | /v1/messages         | thinker-channels | 4     |
      | channels on responses          | /v1/responses        | thinker-channels | 4     |

  Scenario Outline: A reply that is cut before its first word is the same whole or streamed
    Given the generated model "<model>"
    And a chat message "Is it sunny?"
    And it is also queued as a stream
    And each is queued at every token limit from 1 to 3
    When the requests are sent one after another
    Then answers with the same token limit are equal, drift aside
    And a thought came

    Examples:
      | case       | model         |
      | whole tags | thinker       |
      | split tags | thinker-split |

  Scenario Outline: A stream has the whole reply's parts at a stop word
    Given the generated model "thinker"
    And a chat message "Is it sunny?"
    And it has {"stop": ["<word>"]}
    And it goes to "<route>"
    And the server can find its thought
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every text lacks "<word>"
    And every answer ends by itself

    Examples:
      | case                       | route                | word     |
      | in the thought on chat     | /v1/chat/completions | look out |
      | in the thought on messages | /v1/messages         | look out |
      | in the answer on chat      | /v1/chat/completions | sunny at |
      | in the answer on messages  | /v1/messages         | sunny at |

  Scenario: Each choice of a stream keeps its own parts
    Given the generated model "thinker"
    And 3 slots
    And a chat message "Is it sunny?"
    And it has {"n": 3}
    And the server supports it
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every thought contains "Let me look outside."
    And every content contains "It is sunny"

  Scenario Outline: The other routes give chat's parts
    Given the generated model "<model>"
    And a chat message "Is it sunny?"
    And the server can find its thought
    And it is also queued for "<route>"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a thought came

    Examples:
      | case                           | route         | model            |
      | tags on messages               | /v1/messages  | thinker          |
      | tags on responses              | /v1/responses | thinker          |
      | an opened thought on messages  | /v1/messages  | thinker-opened   |
      | an opened thought on responses | /v1/responses | thinker-opened   |
      | channels on messages           | /v1/messages  | thinker-channels |
      | channels on responses          | /v1/responses | thinker-channels |

  Scenario Outline: The other routes make chat's prompt of a conversation
    Given the generated model "chat-ending"
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [<messages>]}
    And it goes to "<route>"
    And it is also queued for "/v1/chat/completions"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And an answer ended by itself

    Examples:
      | case                             | route         | messages                                                                                                                                      |
      | a system prompt on messages      | /v1/messages  | {"role": "system", "content": "Be brief"}, {"role": "user", "content": "Hello"}                                                               |
      | a system prompt on responses     | /v1/responses | {"role": "system", "content": "Be brief"}, {"role": "user", "content": "Hello"}                                                               |
      | a message in pieces on messages  | /v1/messages  | {"role": "user", "content": [{"type": "text", "text": "Hello"}, {"type": "text", "text": "you"}]}                                             |
      | a message in pieces on responses | /v1/responses | {"role": "user", "content": [{"type": "text", "text": "Hello"}, {"type": "text", "text": "you"}]}                                             |
      | an earlier answer on messages    | /v1/messages  | {"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}, {"role": "user", "content": "Go on"}                            |
      | an earlier answer on responses   | /v1/responses | {"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}, {"role": "user", "content": "Go on"}                            |
      | an earlier thought on messages   | /v1/messages  | {"role": "user", "content": "Hello"}, {"role": "assistant", "reasoning_content": "Hm", "content": "Hi"}, {"role": "user", "content": "Go on"} |
      | an earlier thought on responses  | /v1/responses | {"role": "user", "content": "Hello"}, {"role": "assistant", "reasoning_content": "Hm", "content": "Hi"}, {"role": "user", "content": "Go on"} |

  Scenario Outline: A route's other spellings of a conversation make chat's prompt
    Given the generated model "chat-ending"
    And the prompt cache is off
    And a request to "/v1/chat/completions" with {"messages": [<lead>{"role": "user", "content": "Hello"}]}
    And a request to "<route>" with <body>
    When the requests are sent one after another
    Then every reply is whole
    And all answers are equal, drift aside
    And an answer ended by itself

    Examples:
      | case                      | lead                                                                       | route         | body                                                                                                                         |
      | a system prompt in blocks | {"role": "system", "content": "Be brief"},                                 | /v1/messages  | {"system": [{"type": "text", "text": "Be brief"}], "messages": [{"role": "user", "content": "Hello"}]}                       |
      | instructions              | {"role": "system", "content": "Be brief"},                                 | /v1/responses | {"instructions": "Be brief", "input": "Hello"}                                                                               |
      | an answer with no type    | {"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Ho"}, | /v1/responses | {"input": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Ho"}, {"role": "user", "content": "Hello"}]} |

  Scenario Outline: The other routes pass the sampler's settings on
    Given the generated model "chat-ending"
    And the prompt cache is off
    And a chat message "Hello"
    And a chat message "Hello"
    And it has {"temperature": 2, <field>}
    And it goes to "<route>"
    When the requests are sent one after another
    Then all predictions are equal
    And an answer ended by itself

    Examples:
      | case               | route         | field          |
      | top-k on messages  | /v1/messages  | "top_k": 1     |
      | top-p on messages  | /v1/messages  | "top_p": 0.001 |
      | top-p on responses | /v1/responses | "top_p": 0.001 |

  Scenario Outline: A reply that is cut by its limit says so
    Given a chat message "Tell me a story"
    And it has {"max_tokens": 3}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then every answer ends at the limit
    And every answer has 3 tokens

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A reply that ends by itself says so, and counts its tokens
    Given the generated model "thinker"
    And a chat message "Is it sunny?"
    And it has {"max_tokens": 13}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then every answer ends by itself
    And every answer has 13 tokens
    And every prompt has 53 tokens

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A reply of /v1/messages says that a stop word ended it, and which
    Given the generated model "thinker"
    And a request to "/v1/messages" with {"messages": [{"role": "user", "content": "Is it sunny?"}], "stop_sequences": ["rain", "sunny at"]}
    And its answer is the field "<field>"
    When the request is sent
    Then every text is "<value>"

    Examples:
      | case       | field         | value         |
      | the word   | stop_sequence | sunny at      |
      | the reason | stop_reason   | stop_sequence |

  Scenario Outline: Counting a prompt gives what its answer reports
    Given the generated model "thinker"
    And a request to "<route>" with {"<field>": [{"role": "user", "content": "Is it sunny?"}]}
    And its answer is the field "input_tokens"
    When the request is sent
    Then every text is "53"

    Examples:
      | case      | route                             | field    |
      | chat      | /v1/chat/completions/input_tokens | messages |
      | messages  | /v1/messages/count_tokens         | messages |
      | responses | /v1/responses/input_tokens        | input    |

  Scenario Outline: A reply in a given format is the same whole or streamed
    Given the generated model "chat"
    And a chat message "Is it sunny?"
    And it has {"response_format": {"type": "json_schema", "json_schema": {"schema": {"type": "object", "required": ["sunny"], "additionalProperties": false, <schema>}}}}
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every content contains "\"sunny\""
    And every content contains "\"very\""
    And every answer ends by itself

    Examples:
      | case             | schema                                                                                |
      | plain            | "properties": {"sunny": {"const": "very"}}                                            |
      | with a reference | "properties": {"sunny": {"$ref": "#/$defs/how"}}, "$defs": {"how": {"const": "very"}} |
