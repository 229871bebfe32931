@images @kv @chat
Feature: A picture decides the answer, and no other picture does

  Background:
    Given the generated model "chat"
    And the generated projector is loaded
    And 0 temperature
    And 24 max tokens to predict

  Scenario Outline: Another picture in a message gives another answer
    Given a chat message "What is this?"
    And it has the picture "red"
    And it goes to "<route>"
    When the request is sent
    And the server restarts
    Given a chat message "What is this?"
    And it has the picture "blue"
    And it goes to "<route>"
    When the request is sent
    Then all predictions are different

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: Another picture in a tool's result gives another answer
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{\"city\": \"Oslo\"}"}}]}, {"role": "tool", "tool_call_id": "call00001", "content": "Here"}]}
    And it has the picture "red"
    And it goes to "<route>"
    And the server supports it
    When the request is sent
    And the server restarts
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{\"city\": \"Oslo\"}"}}]}, {"role": "tool", "tool_call_id": "call00001", "content": "Here"}]}
    And it has the picture "blue"
    And it goes to "<route>"
    When the request is sent
    Then all predictions are different

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: Another picture in a prompt gives another answer
    Given <setting>
    And a request to "<route>" with {"<field>": "What is this?"}
    And it has the picture "red"
    And the server supports it
    When the request is sent
    And the server restarts
    Given a request to "<route>" with {"<field>": "What is this?"}
    And it has the picture "blue"
    When the request is sent
    Then all predictions are different

    Examples:
      | case       | route       | field   | setting                                        |
      | completion | /completion | prompt  | continuous batching                            |
      | embedding  | /embedding  | content | the server flags "--embeddings --pooling last" |

  Scenario: A picture reaches a template that takes both strings and typed pieces
    Given the server flags "--chat-template '{% for m in messages %}{{ m.role }}:{% if m.content is string %}{{ m.content }}{% else %}{% for piece in m.content %}{% if piece.type == \"text\" %}{{ piece.text }}{% endif %}{% endfor %}{% endif %}{% endfor %}assistant:'"
    And a chat message "What is this?"
    And it has the picture "red"
    When the request is sent
    And the server restarts
    Given a chat message "What is this?"
    And it has the picture "blue"
    When the request is sent
    Then all predictions are different

  Scenario Outline: Each of several pictures counts, in its place
    Given a chat message "What is this?"
    And it has the picture "red"
    And it has the picture "blue"
    When the request is sent
    And the server restarts
    Given a chat message "What is this?"
    And it has the picture "<first>"
    And it has the picture "<second>"
    When the request is sent
    Then all predictions are different

    Examples:
      | first | second |
      | blue  | red    |
      | red   | green  |
      | green | blue   |

  Scenario Outline: The other routes see what chat sees
    Given the generated model "chat-ending"
    And 200 max tokens to predict
    And the prompt cache is off
    And a chat message "What is this?"
    And it has the picture "red"
    And it has the picture "wide"
    And it goes to "<route>"
    And it is also queued for "/v1/chat/completions"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And an answer ended by itself

    Examples:
      | case      | route         |
      | messages  | /v1/messages  |
      | responses | /v1/responses |

  Scenario Outline: A cached picture does not stand in for another
    Given the generated model "<model>"
    And a chat message "What is this?"
    And it has the picture "<first>"
    And a chat message "What is this?"
    And it has the picture "<second>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken
    And all predictions are different

    Examples:
      | case                | model           | first | second        |
      | of another colour   | chat            | red   | blue          |
      | that starts alike   | chat            | red   | red over blue |
      | of another shape    | chat            | wide  | tall          |
      | in a sliding window | attention-sinks | red   | blue          |
      | in a delta net      | delta-net       | red   | blue          |

  Scenario: A picture that comes back after others is its own
    Given a chat message "What is this?"
    And it has the picture "red"
    And it only prepares the server
    And a chat message "The tide came in at noon"
    And a chat message "What is this?"
    And it has the picture "blue"
    And a chat message "What is this?"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    Given a chat message "What is this?"
    And it has the picture "red"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And the cache was hit
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  Scenario Outline: A conversation about pictures goes on as a fresh server would
    Given the generated model "<model>"
    And a chat message "What is this?"
    And it has the picture "red"
    And it only prepares the server
    When the request is sent
    Given the conversation goes on with "And this?"
    And it has the picture "blue"
    When the request is sent
    Given the conversation has its last message changed to "And this?"
    And it has the picture "green"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And a used slot was taken
    And all predictions are different

    Examples:
      | model           |
      | chat            |
      | attention-sinks |
      | delta-net       |

  Scenario: Neighbours keep their own pictures
    Given 3 slots
    And 40 max tokens to predict
    And a chat message "What is this?"
    And it has the picture "red"
    And a chat message "What is this?"
    And a chat message "What is this?"
    And it has the picture "blue"
    When the requests start together
    Then each answer is the same as alone, drift aside
    And all predictions are different

  Scenario: Each choice sees the picture
    Given 2 slots
    And a chat message "What is this?"
    And it has the picture "red"
    And it has {"n": 2}
    And the server supports it
    When the request is sent
    Then each answer is the same as with {"n": 1}, drift aside
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  @disruptive
  Scenario: A broken picture is refused, and harms no one
    Given a chat message "What is this?"
    And it has the picture "red"
    And a neighbour to "/v1/chat/completions" with {"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}]}]}
    And a chat message "What is this?"
    And it has the picture "red"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a neighbour was refused
    And the cache was hit
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  @disruptive
  Scenario: A picture of one pixel harms no one
    Given a chat message "What is this?"
    And it has the picture "red"
    And a neighbour to "/v1/chat/completions" with {"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:image/x-portable-pixmap;base64,UDYgMSAxIDI1NQr/AAA="}}]}]}
    And a chat message "What is this?"
    And it has the picture "red"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a neighbour was heard
    And the cache was hit
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  Scenario: A projector changes no bit of a text's answer
    Given a prompt "Once upon a time"
    And a prompt of 100 tokens
    And a chat message "Hello"
    And it has {"cache_prompt": false}
    When the requests are sent one after another
    Then each answer is the same as without the projector, bit for bit

  Scenario Outline: A projector changes no odd prompt
    Given a request to "/completion" with {"prompt": <prompt>}
    When the request is sent
    Then the setting gives the answer that comes without the projector

    Examples:
      | case               | prompt                        |
      | a NUL              | "Once\u0000 upon a time"      |
      | control tokens     | "<s>Once</s> upon a time"     |
      | text and token ids | ["Once upon", 300, " a time"] |

  # Only chat hands its text to the projector.
  Scenario: A projector changes no chat message that holds a zero byte
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Once\u0000 upon a time"}]}
    When the request is sent
    Then the setting gives the answer that comes without the projector

  Scenario: Chat puts a picture into its prompt, and nothing around it
    Given the prompt cache is off
    And a request to "/completion" with {"prompt": {"prompt_string": "<|im_start|>user\nWhat is this?<__media__><|im_end|>\n<|im_start|>assistant\n", "multimodal_data": ["UDYgMiAyIDI1NQr/AAAAAP//AAAAAP8="]}}
    And the server supports it
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": [{"type": "text", "text": "What is this?"}, {"type": "image_url", "image_url": {"url": "data:image/x-portable-pixmap;base64,UDYgMiAyIDI1NQr/AAAAAP//AAAAAP8="}}]}]}
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  Scenario: A projector leaves a text's cache in use
    Given the prompt cache is on
    And a prompt of the tokens "1-120"
    And it only prepares the server
    And a prompt of the tokens "1-100 501-520"
    When the requests are sent one after another
    Then each answer is the same as without the projector, drift aside
    And the cache was hit
