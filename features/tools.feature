@tools @chat
Feature: Tool calls come whole and in order

  The scripted models make fixed calls, unless a seed takes them down another branch.

  Background:
    Given 0 temperature
    And 200 max tokens to predict
    And every request has {"tools": [{"type": "function", "function": {"name": "weather", "description": "Forecasts", "parameters": {"type": "object", "properties": {"city": {"type": "string"}, "days": {"type": "integer"}}, "required": ["city", "days"]}}}, {"type": "function", "function": {"name": "delete", "description": "Forgets", "parameters": {"type": "object", "properties": {"city": {"type": "string"}, "days": {"type": "integer"}}, "required": ["city", "days"]}}}]}

  Scenario Outline: A call comes whole, after its thought and its words
    Given the generated model "caller"
    And a chat message "Will it rain?"
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]
    And every content contains "One moment."
    And every content lacks "<"
    And every answer ends with its calls

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A call in another format comes whole
    Given the generated model "<model>"
    And a chat message "Will it rain?"
    And it goes to "<route>"
    And the server can find its calls
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]
    And every content lacks "<"
    And every answer ends with its calls

    Examples:
      | case                  | route                | model           |
      | XML on chat           | /v1/chat/completions | caller-xml      |
      | XML on messages       | /v1/messages         | caller-xml      |
      | XML on responses      | /v1/responses        | caller-xml      |
      | channels on chat      | /v1/chat/completions | caller-channels |
      | channels on messages  | /v1/messages         | caller-channels |
      | channels on responses | /v1/responses        | caller-channels |

  Scenario Outline: A call with no arguments comes whole
    Given the generated model "caller-bare"
    And a chat message "What time is it?"
    And it has {"tools": [{"type": "function", "function": {"name": "clock", "description": "Tells the time", "parameters": {"type": "object", "properties": {}}}}]}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every answer calls [{"name": "clock"}]
    And every answer ends with its calls

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario: Arguments that come as XML get the types of their schema
    Given the generated model "caller-typed"
    And a chat message "Note this"
    And it has {"tools": [{"type": "function", "function": {"name": "note", "description": "Notes", "parameters": {"type": "object", "properties": {"code": {"type": "string"}, "text": {"type": "string"}, "keep": {"type": "boolean"}, "where": {"type": "object"}}, "required": ["code", "text", "keep", "where"]}}}]}
    And the server can find its calls
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every answer calls [{"name": "note", "arguments": {"code": "007", "text": "  if a < b:\n    say(\"\\n\")", "keep": false, "where": {"at": [1.5, null]}}}]

  Scenario Outline: Two calls keep their order and their own arguments
    Given the generated model "caller-of-two"
    And a chat message "Will it rain?"
    And it has {"parallel_tool_calls": true}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}, {"name": "delete", "arguments": {"city": "Zü\"riché", "days": 34}}]
    And every answer ends with its calls

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | responses | /v1/responses        |

  Scenario Outline: The other routes give as many calls as chat does by default
    Given the generated model "caller-of-two"
    And a chat message "Will it rain?"
    And it is also queued for "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And a tool was called

    Examples:
      | case      | route         |
      | messages  | /v1/messages  |
      | responses | /v1/responses |

  Scenario Outline: A stream has the whole reply's calls at every token limit
    Given the generated model "<model>"
    And a chat message "Will it rain?"
    And it has {"parallel_tool_calls": true}
    And it goes to "<route>"
    And the server can find its calls
    And it is also queued as a stream
    And each is queued at every token limit from <first> to 21
    When the requests are sent one after another
    Then answers with the same token limit are equal, drift aside
    And a tool was called

    Examples:
      | case                   | route                | model           | first |
      | JSON on chat           | /v1/chat/completions | caller          | 2     |
      | JSON on messages       | /v1/messages         | caller          | 2     |
      | JSON on responses      | /v1/responses        | caller          | 2     |
      | two calls on chat      | /v1/chat/completions | caller-of-two   | 4     |
      | two calls on messages  | /v1/messages         | caller-of-two   | 4     |
      | two calls on responses | /v1/responses        | caller-of-two   | 4     |
      | XML on chat            | /v1/chat/completions | caller-xml      | 1     |
      | XML on messages        | /v1/messages         | caller-xml      | 1     |
      | XML on responses       | /v1/responses        | caller-xml      | 1     |
      | channels on chat       | /v1/chat/completions | caller-channels | 4     |
      | channels on messages   | /v1/messages         | caller-channels | 4     |
      | channels on responses  | /v1/responses        | caller-channels | 4     |

  Scenario: Calls that are made side by side stay with their own requests
    Given the generated model "caller"
    And 4 slots
    And every request has {"temperature": 3, "top_p": 1, "min_p": 0.002}
    And a chat message "Will it rain?"
    And it has {"seed": 1}
    And a chat message "Forget Rome"
    And it has {"seed": 2, "stream": true}
    And a chat message "And tomorrow?"
    And it has {"seed": 3, "stream": true}
    And a chat message "Hello"
    And it has {"seed": 4, "tools": null}
    When the requests start together
    Then each answer is the same as alone, drift aside
    And a tool was called
    And the predictions are not all the same
    And no answer depends on the other requests, where decoys can be used

  Scenario Outline: A model that may call and does not, ends by itself
    Given the generated model "caller-reluctant"
    And a chat message "Will it rain?"
    And it has {"tool_choice": "auto"}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then no tool is called
    And every content contains "No need."
    And every answer ends by itself

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A call can be demanded
    Given the generated model "caller-reluctant"
    And a chat message "Will it rain?"
    And it has {"tool_choice": "required"}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]
    And every answer ends with its calls

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A call to one tool can be demanded
    Given the generated model "caller"
    And a chat message "Will it rain?"
    And it has {"tool_choice": {"type": "function", "function": {"name": "delete"}}}
    And it goes to "<route>"
    And the server supports it
    When the request is sent
    Then every answer calls [{"name": "delete", "arguments": {"city": "Oslo", "days": 12}}]

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: Calls can be forbidden
    Given the generated model "caller"
    And a chat message "Will it rain?"
    And it has {"tool_choice": "none"}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then no tool is called
    And every content contains "One moment."

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A second call can be forbidden
    Given the generated model "caller-of-two"
    And a chat message "Will it rain?"
    And it has {"parallel_tool_calls": false}
    And it goes to "<route>"
    When the request is sent
    Then every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A tool's result decides the next answer
    Given the generated model "chat"
    And 24 max tokens to predict
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{\"city\": \"Oslo\"}"}}]}, {"role": "tool", "tool_call_id": "call00001", "content": "Rain all day, with hail toward the evening and fog on the hills"}]}
    And it has {"tools": null}
    And it goes to "<route>"
    When the request is sent
    And the server restarts
    Given a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{\"city\": \"Oslo\"}"}}]}, {"role": "tool", "tool_call_id": "call00001", "content": "SUN FROM 06:00 TO 21:30; 28 DEGREES; WIND 2 KNOTS; UV INDEX 7/11"}]}
    And it has {"tools": null}
    And it goes to "<route>"
    When the request is sent
    Then all predictions are different

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: The other routes make chat's prompt of tools, calls and results
    Given the generated model "chat-ending"
    And the prompt cache is off
    And a request to "/v1/chat/completions":
      """
      {
        "messages": [
          { "role": "user", "content": "Rain?" },
          {
            "role": "assistant",
            "content": "One moment.",
            "tool_calls": [
              { "id": "call00001", "type": "function", "function": { "name": "weather", "arguments": "{\"city\":\"Oslo\"}" } },
              { "id": "call00002", "type": "function", "function": { "name": "weather", "arguments": "{\"city\":\"Rome\"}" } }
            ]
          },
          { "role": "tool", "tool_call_id": "call00001", "content": "Rain" },
          { "role": "tool", "tool_call_id": "call00002", "content": [{ "type": "text", "text": "Sun" }] },
          { "role": "user", "content": "Which is drier?" }
        ]
      }
      """
    And it goes to "<route>"
    And it is also queued for "/v1/chat/completions"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And an answer ended by itself

    Examples:
      | case      | route         |
      | messages  | /v1/messages  |
      | responses | /v1/responses |

  Scenario Outline: The other routes hand a template the ids that tie results to calls
    Given the generated model "chat-ending"
    And the prompt cache is off
    And the server flags "--chat-template '{% for m in messages %}{{ m.role }}:{{ m.content }}{{ m.tool_call_id }}{% for c in m.tool_calls or [] %}{{ c.id }}{{ c.function.name }}{{ c.function.arguments }}{% endfor %}{% endfor %}assistant:'"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Rain?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "weather", "arguments": "{}"}}]}, {"role": "tool", "tool_call_id": "call00001", "content": "Rain"}]}
    And it has {"tools": null}
    And it goes to "<route>"
    And it is also queued for "/v1/chat/completions"
    When the requests are sent one after another
    Then all answers are equal, drift aside
    And an answer ended by itself

    Examples:
      | case      | route         |
      | messages  | /v1/messages  |
      | responses | /v1/responses |

  Scenario Outline: The turn after a call is answered as a fresh server would
    Given the generated model "caller"
    And a chat message "Will it rain?"
    And it goes to "<route>"
    When the request is sent
    Given the conversation goes on with the tool results ["Rain all day"]
    When the request is sent
    Then each answer is the same as alone, drift aside
    And every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: The turn after a call in another format is answered
    Given the generated model "<model>"
    And a chat message "Will it rain?"
    And the server can find its calls
    When the request is sent
    Given the conversation goes on with the tool results ["Rain all day"]
    When the request is sent
    Then each answer is the same as alone, drift aside
    And a tool was called
    And the cache was hit

    Examples:
      | case     | model           |
      | XML      | caller-xml      |
      | channels | caller-channels |
