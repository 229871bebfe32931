@reasoning @sampler @chat
Feature: Every setting of reasoning has its effect

  The scripted models think "Let me look outside." in five tokens, and then answer. A build is taken to have a field if
  it has the flag that does the same.

  Background:
    Given 0 temperature
    And 40 max tokens to predict

  Scenario Outline: A thought can be left in the content
    Given the generated model "<model>"
    And the server flags "<flags>"
    And a chat message "Is it sunny?"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every thought is ""
    And every content contains "outside.\n</think>\n\nIt is sunny"

    Examples:
      | case                         | model          | flags                   |
      | by its format                | thinker        | --reasoning-format none |
      | after the template opened it | thinker-opened | --reasoning-format none |
      | with no parsing              | thinker        | --skip-chat-parsing     |

  # Its meaning has been worded in two ways, and this is what both of them promise.
  Scenario: The legacy format gives a whole reply's thought, and keeps the tags in a stream
    Given the generated model "thinker"
    And the server flags "--reasoning-format deepseek-legacy"
    And a chat message "Is it sunny?"
    When the request is sent
    Then every thought contains "Let me look"
    Given a chat message "Is it sunny?"
    And it has {"stream": true}
    When the request is sent
    Then every content contains "</think>"

  Scenario Outline: Thinking can be turned off at launch
    Given the generated model "<model>"
    And the server flags "<flags>"
    And a chat message "Is it sunny?"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every text lacks "look"
    And every content contains "It is sunny"
    And the answer would change without the flags

    Examples:
      | case                         | model          | flags                                                 |
      | by its switch                | thinker        | --reasoning off                                       |
      | in a template that opens it  | thinker-opened | --reasoning off                                       |
      | by a budget of 0             | thinker        | --reasoning-budget 0                                  |
      | by a budget of 0 once opened | thinker-opened | --reasoning-budget 0                                  |
      | by the template              | thinker        | --chat-template-kwargs '{\"enable_thinking\": false}' |

  Scenario Outline: A field does what its flag does
    Given the generated model "<model>"
    And the server flags "<flags>"
    And a chat message "Is it sunny?"
    And it goes to "<route>"
    When the request is sent
    Then the setting gives the answer that comes with only the flags "<rest>", with <fields>
    And the answer would change without the flags

    Examples:
      | case                       | model          | route                | flags                                                  | rest                       | fields                                                |
      | a format                   | thinker        | /v1/chat/completions | --reasoning-format none                                | --chat-template-kwargs {}  | {"reasoning_format": "none"}                          |
      | the switch                 | thinker        | /v1/chat/completions | --reasoning off                                        |                            | {"chat_template_kwargs": {"enable_thinking": false}}  |
      | the switch on messages     | thinker        | /v1/messages         | --reasoning off                                        |                            | {"chat_template_kwargs": {"enable_thinking": false}}  |
      | no effort                  | thinker        | /v1/chat/completions | --reasoning off                                        | --reasoning-effort default | {"reasoning_effort": "none"}                          |
      | no effort on responses     | thinker        | /v1/responses        | --reasoning off                                        | --reasoning-effort default | {"reasoning": {"effort": "none"}}                     |
      | an effort                  | chat           | /v1/chat/completions | --reasoning-effort high                                |                            | {"reasoning_effort": "high"}                          |
      | an effort on responses     | chat           | /v1/responses        | --reasoning-effort high                                |                            | {"reasoning": {"effort": "high"}}                     |
      | a budget                   | thinker-opened | /v1/chat/completions | --reasoning-budget 3                                   |                            | {"reasoning_budget_tokens": 3}                        |
      | a budget by its other name | thinker-opened | /v1/chat/completions | --reasoning-budget 3                                   |                            | {"thinking_budget_tokens": 3}                         |
      | a budget of 0              | thinker        | /v1/chat/completions | --reasoning-budget 0                                   | --reasoning auto           | {"thinking_budget_tokens": 0}                         |
      | a budget on messages       | thinker-opened | /v1/messages         | --reasoning-budget 3                                   |                            | {"thinking": {"type": "enabled", "budget_tokens": 3}} |
      | a budget on responses      | thinker-opened | /v1/responses        | --reasoning-budget 3                                   |                            | {"thinking_budget_tokens": 3}                         |
      | a budget's message         | thinker-opened | /v1/chat/completions | --reasoning-budget 3 --reasoning-budget-message Enough | --reasoning-budget 3       | {"reasoning_budget_message": "Enough"}                |

  Scenario Outline: A field overrules its flag, for that request only
    Given the generated model "thinker"
    And the server flags "<flags>"
    And a chat message "Is it sunny?"
    And it has <fields>
    When the request is sent
    Then every thought contains "<own>"
    Given a chat message "Is it sunny?"
    When the request is sent
    Then every thought lacks "<own>"
    And each answer is the same as alone, drift aside

    Examples:
      | case       | flags                                             | fields                                              | own     |
      | the switch | --reasoning off                                   | {"chat_template_kwargs": {"enable_thinking": true}} | outside |
      | the format | --reasoning-format none --chat-template-kwargs {} | {"reasoning_format": "deepseek"}                    | outside |
      | the budget | --reasoning-budget 1                              | {"thinking_budget_tokens": 20}                      | outside |

  Scenario Outline: A budget ends the thought, and the answer follows
    Given the generated model "<model>"
    And the server flags "--reasoning-budget <budget>"
    And a chat message "Is it sunny?"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every thought contains "<kept>"
    And every text lacks "<cut>"
    And every content contains "It is sunny"

    Examples:
      | case                 | model          | budget | kept        | cut |
      | of one token         | thinker        | 1      | Let         | me  |
      | of three             | thinker        | 3      | Let me look | out |
      | of three once opened | thinker-opened | 3      | Let me      | out |
      | that is just enough  | thinker        | 5      | outside.    | <   |

  Scenario: A budget's message closes the thought
    Given the generated model "thinker"
    And the server flags "--reasoning-budget 3 --reasoning-budget-message ', enough'"
    And a chat message "Is it sunny?"
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every thought contains "Let me look, enough"
    And every content contains "It is sunny"

  Scenario: A budget holds for each thought of a reply
    Given the generated model "thinker-looping"
    And the server flags "--reasoning-budget 3 --reasoning-format none"
    And a chat message "Is it sunny?"
    When the request is sent
    Then every text contains "Wait.<think>\nLet me look"
    And every text lacks "outside"

  Scenario: A budget leaves the call after the thought whole
    Given the generated model "caller"
    And the server flags "--reasoning-budget 1"
    And a chat message "Will it rain?"
    And it has {"tools": [{"type": "function", "function": {"name": "weather", "description": "Forecasts", "parameters": {"type": "object", "properties": {"city": {"type": "string"}, "days": {"type": "integer"}}, "required": ["city", "days"]}}}]}
    And it is also queued as a stream
    When the requests are sent one after another
    Then every thought lacks "look"
    And every answer calls [{"name": "weather", "arguments": {"city": "Oslo", "days": 12}}]

  Scenario Outline: A response format binds the answer, and leaves the thought before it
    Given the generated model "<model>"
    And 200 max tokens to predict
    And the server flags "--reasoning auto"
    And a chat message "Is it sunny?"
    And it has {"response_format": {"type": "json_schema", "json_schema": {"schema": {"type": "object", "required": ["sunny"], "additionalProperties": false, "properties": {"sunny": {"const": "very"}}}}}}
    And it is also queued as a stream
    When the requests are sent one after another
    Then all predictions are equal
    And every thought contains "Let me look"
    And every content contains "\"very\""

    Examples:
      | model          |
      | thinker        |
      | thinker-opened |

  Scenario: Neighbours keep their own budgets
    Given the generated model "thinker"
    And the server flags "--reasoning auto"
    And 3 slots
    And a chat message "Is it sunny?"
    And it has {"thinking_budget_tokens": 1}
    And a chat message "Is it sunny?"
    And a chat message "Is it sunny?"
    And it has {"thinking_budget_tokens": 3}
    When the requests start together
    Then each answer is the same as alone, drift aside
    And all predictions are different

  Scenario: Earlier thoughts can be left out of the prompt
    Given the generated model "chat"
    And the server flags "--no-reasoning-preserve"
    And a request to "/v1/chat/completions" with {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "reasoning_content": "A greeting, it seems", "content": "Hi"}, {"role": "user", "content": "Go on"}]}
    When the request is sent
    Then the answer must change with only the flags "--reasoning-preserve"
