@lifecycle @scheduler
Feature: Sleep, a lost connection and a router change no answer

  Background:
    Given 0 temperature
    And 16 max tokens to predict
    And a time limit of 15 seconds

  Scenario Outline: A route answers after a sleep as before it
    Given the generated model "<model>"
    And the server flags "--sleep-idle-seconds 1 <flags>"
    And a request to "<route>" with <body>
    And the server supports it
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside

    Examples:
      | case                   | model        | flags                             | route                | body                                                                 |
      | completion             | small        |                                   | /completion          | {"prompt": "Once upon a time"}                                       |
      | a bias given at launch | often-ending | --ignore-eos --repeat-penalty 1.5 | /completion          | {"prompt": "Once upon a time", "n_predict": 40}                      |
      | OpenAI completion      | small        |                                   | /v1/completions      | {"prompt": "Once upon a time", "stream": true}                       |
      | chat                   | thinker      |                                   | /v1/chat/completions | {"messages": [{"role": "user", "content": "Hello"}]}                 |
      | messages               | thinker      |                                   | /v1/messages         | {"messages": [{"role": "user", "content": "Hello"}], "stream": true} |
      | responses              | thinker      |                                   | /v1/responses        | {"input": "Hello"}                                                   |
      | infill                 | infill       |                                   | /infill              | {"input_prefix": "Once upon", "input_suffix": "the end"}             |
      | embeddings             | encoder      | --embeddings                      | /v1/embeddings       | {"input": "Once upon a time"}                                        |
      | reranking              | reranker     | --reranking                       | /rerank              | {"query": "tide", "documents": ["noon", "dusk"]}                     |

  # What is loaded anew may by luck lie where the old copy did. So it sleeps several times, under flags that change its heap.
  Scenario Outline: A route that needs no slot answers a sleeping server's first request
    Given the generated model "chat"
    And the server flags "--sleep-idle-seconds 1"
    And a request to "<route>" with <body>
    And its answer is the field "<field>"
    And the server supports it
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Given the server flags "-ub 8"
    When the server restarts
    And the server falls asleep
    Given the same request again
    When the request is sent
    Given the server flags "-b 64"
    When the server restarts
    And the server falls asleep
    Given the same request again
    When the request is sent
    Given the server flags "--no-warmup"
    When the server restarts
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all predictions are equal

    Examples:
      | case           | route                     | body                                                 | field        |
      | tokenize       | /tokenize                 | {"content": "Once upon a time"}                      | tokens       |
      | detokenize     | /detokenize               | {"tokens": [300, 400]}                               | content      |
      | apply-template | /apply-template           | {"messages": [{"role": "user", "content": "Hello"}]} | prompt       |
      | counting       | /v1/messages/count_tokens | {"messages": [{"role": "user", "content": "Hello"}]} | input_tokens |

  Scenario Outline: A sleeping server says of itself what it said awake
    Given the generated model "chat"
    And the server flags "--sleep-idle-seconds 1 --top-k 7"
    And a request that gets "<route>"
    And its answer is the field "<field>"
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all predictions are equal

    Examples:
      | case         | route      | field                       |
      | its settings | /props     | default_generation_settings |
      | its model    | /v1/models | data.0.meta                 |
      | its slots    | /slots     | 0.n_ctx                     |

  Scenario Outline: A sleeping server answers a monitor
    Given the generated model "small"
    And the server flags "--sleep-idle-seconds 1"
    When the server falls asleep
    Given a request that gets "<route>"
    When the request is sent
    Then every text contains "<sign>"
    Given a prompt "Once upon a time"
    When the request is sent
    Then each answer is the same as alone, drift aside

    Examples:
      | case     | route          | sign      |
      | health   | /health        | ok        |
      | metrics  | /metrics       | llamacpp: |
      | adapters | /lora-adapters | []        |

  Scenario: A picture is seen after a sleep as before it
    Given the generated model "chat"
    And the generated projector is loaded
    And the server flags "--sleep-idle-seconds 1"
    And a chat message "What is this?"
    And it has the picture "red"
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside
    And the answer would change with {"messages": [{"role": "user", "content": "What is this?"}]}

  Scenario: Drafts are made after a sleep as before it
    Given the generated model "small"
    And the model drafts up to 4 tokens for itself
    And the server flags "--sleep-idle-seconds 1"
    And a prompt "Once upon a time" with {"grammar": "root ::= [a-z ]{24}", "n_predict": 40}
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all predictions are equal
    Given the same request again
    When the request is sent
    Then drafts were accepted

  Scenario: An adapter given at launch still applies after two sleeps
    Given the adapter A is loaded at scale 0.5
    And the server flags "--sleep-idle-seconds 1"
    When the server falls asleep
    Given a prompt "Once upon a time"
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then each answer is the same as alone, drift aside
    And the answer would change without adapters

  Scenario: Adapter scales that were set since the launch outlast a sleep
    Given the adapter A is loaded
    And the server flags "--sleep-idle-seconds 1"
    When the adapter scales are set to 0
    Given a prompt "Once upon a time"
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside
    And the answer would change without adapters
    Given a request that gets "/lora-adapters"
    And its answer is the field "0.scale"
    When the request is sent
    Then every text is "0"

  Scenario: A saved slot can be restored into a sleeping server
    Given the generated model "small"
    And the server flags "--sleep-idle-seconds 1"
    And the prompt cache is on
    And a prompt of 120 tokens
    When the request is sent
    And slot 0 is saved as "story"
    And the server falls asleep
    And slot 0 is restored from "story"
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside
    And the cache was hit

  Scenario Outline: A stream that is read again is the stream, from any byte on
    Given the generated model "thinker"
    And a request to "/v1/streams/lookup" with {"conversation_ids": ["story"]}
    And it only prepares the server
    And the server supports it
    And a chat message "Is it sunny?"
    And it has {"stream": true}
    And it has the header "X-Conversation-Id: story"
    And it goes to "<route>"
    And a request that gets "/v1/stream?conv_id=story&from=0"
    And a request that gets "/v1/stream?conv_id=story&from=1"
    And a request that gets "/v1/stream?conv_id=story&from=700"
    When the requests are sent one after another
    Then every resumed stream is the stream that was sent

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario: A stream whose client left goes on, and can be read to its end
    Given the generated model "small"
    And 600 max tokens to predict
    And a request to "/v1/streams/lookup" with {"conversation_ids": ["story"]}
    And it only prepares the server
    And the server supports it
    And a prompt "Once upon a time" with {"n_probs": 0, "stream": true}
    And a prompt "Once upon a time" with {"n_probs": 0}
    And it has the header "X-Conversation-Id: story"
    And it is cancelled after 3 tokens
    And a request that gets "/v1/stream?conv_id=story&from=0"
    When the requests are sent one after another
    Then all predictions are equal
    And every resumed stream is the stream that was sent
    And a neighbour was cancelled

  Scenario: Each conversation keeps its own latest stream
    Given the generated model "small"
    And a request to "/v1/streams/lookup" with {"conversation_ids": ["story"]}
    And it only prepares the server
    And the server supports it
    And a prompt "Once upon a time" with {"stream": true}
    And it has the header "X-Conversation-Id: story"
    And a prompt "The tide came in" with {"stream": true}
    And it has the header "X-Conversation-Id: story-2"
    And a prompt "List three things" with {"stream": true}
    And it has the header "X-Conversation-Id: story"
    And a request that gets "/v1/stream?conv_id=story"
    And a request that gets "/v1/stream?conv_id=story-2"
    When the requests are sent one after another
    Then every resumed stream is the stream that was sent

  Scenario Outline: Each model in a router's folder answers as it does alone
    Given a router with the generated model "small" in its folder as "alpha"
    And a router with the generated model "chat" in its folder as "alpha-2"
    And <setting>
    And a prompt "Once upon a time" with {"model": "alpha"}
    And a prompt "Once upon a time" with {"model": "alpha-2"}
    When the requests are sent one after another
    Then all predictions are different
    Given the same requests again
    When the requests are sent one after another
    Then each answer is the same as without the router, drift aside

    Examples:
      | case          | setting                           |
      | both loaded   | continuous batching               |
      | one at a time | the server flags "--models-max 1" |

  Scenario Outline: A router passes a reply's parts on, whole or streamed
    Given a router with the generated model "caller" in its folder as "alpha"
    And 40 max tokens to predict
    And a chat message "Will it rain?"
    And it has {"model": "alpha"}
    And it has {"tools": [{"type": "function", "function": {"name": "weather", "description": "Forecasts", "parameters": {"type": "object", "properties": {"city": {"type": "string"}, "days": {"type": "integer"}}, "required": ["city", "days"]}}}]}
    And it goes to "<route>"
    And it is also queued as a stream
    When the requests are sent one after another
    Then each answer is the same as without the router, drift aside
    And a tool was called

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: A preset does what its flags do, for its own model only
    Given a router with a preset "alpha" of the generated model "<model>" and the flags "<flags>"
    And a router with a preset "beta" of the generated model "<model>" and the flags ""
    And 2 temperature
    And a prompt "Once upon a time" with {"model": "alpha"}
    And a prompt "Once upon a time" with {"model": "beta"}
    When the requests are sent one after another
    Then the setting gives the answer that comes without the router
    And all predictions are different

    Examples:
      | case                           | model | flags                          |
      | a number                       | small | --top-k 2                      |
      | a short name                   | small | -c 512 --rope-freq-base 100    |
      | a list with semicolons         | small | --samplers 'top_k;temperature' |
      | a value with spaces and quotes | small | --grammar 'root ::= \"ba de\"' |

  Scenario: A preset can turn a switch off
    Given a router with a preset "alpha" of the generated model "chat" and the flags "--no-prefill-assistant"
    And a router with a preset "beta" of the generated model "chat" and the flags ""
    And every request has {"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Once"}], "chat_template_kwargs": {"enable_thinking": false}}
    And a request to "/v1/chat/completions" with {"model": "alpha"}
    And a request to "/v1/chat/completions" with {"model": "beta"}
    When the requests are sent one after another
    Then the setting gives the answer that comes without the router
    And all predictions are different

  Scenario: A router passes a GET to the model that its query names
    Given a router with a preset "alpha" of the generated model "small" and the flags "-c 1024"
    And a router with a preset "beta" of the generated model "small" and the flags "-c 512"
    And a request that gets "/props?model=beta"
    And its answer is the field "default_generation_settings.n_ctx"
    When the request is sent
    Then every text is "512"

  Scenario: A router passes a query on, so a slot can be saved and restored
    Given a router with the generated model "small" in its folder as "alpha"
    And a prompt "Once upon a time" with {"model": "alpha", "cache_prompt": true, "id_slot": 0}
    And a request to "/slots/0?action=save" with {"model": "alpha", "filename": "story"}
    And a request to "/slots/0?action=erase" with {"model": "alpha"}
    And a request to "/slots/0?action=restore" with {"model": "alpha", "filename": "story"}
    When the requests are sent one after another
    Then every reply is whole
    Given a prompt "Once upon a time" with {"model": "alpha", "cache_prompt": true, "id_slot": 0}
    When the request is sent
    Then each answer is the same as without the router, drift aside
    And the cache was hit

  Scenario: A stream can be read again through a router
    Given a router with the generated model "small" in its folder as "alpha"
    And a request to "/v1/streams/lookup" with {"conversation_ids": ["story"]}
    And it only prepares the server
    And the server supports it
    And a prompt "Once upon a time" with {"model": "alpha", "stream": true}
    And it has the header "X-Conversation-Id: story"
    And a request that gets "/v1/stream?conv_id=story&from=0"
    And a request that gets "/v1/stream?conv_id=story&from=700"
    When the requests are sent one after another
    Then every resumed stream is the stream that was sent

  Scenario: A preset overrules the shared one, and the command line overrules both
    Given a router with a preset "alpha" of the generated model "small" and the flags "--top-k 2 --repeat-penalty 3"
    And a router with a preset "beta" of the generated model "small" and the flags ""
    And every preset has the flags "--top-k 5"
    And the server flags "--repeat-penalty 1.1"
    And 2 temperature
    And a prompt "Once upon a time" with {"model": "alpha"}
    And a prompt "Once upon a time" with {"model": "beta"}
    When the requests are sent one after another
    Then the setting gives the answer that comes without the router
    And all predictions are different

  Scenario: A routed model answers after a sleep as before it
    Given a router with the generated model "small" in its folder as "alpha"
    And the server flags "--sleep-idle-seconds 1"
    And a prompt "Once upon a time" with {"model": "alpha"}
    When the request is sent
    And the server falls asleep
    Given the same request again
    When the request is sent
    Then all answers are equal, drift aside

  Scenario: A router refuses a model that it does not have
    Given a router with the generated model "small" in its folder as "alpha"
    And a prompt "Once upon a time" with {"model": "alpha"}
    And it only prepares the server
    And a prompt "Once upon a time" with {"model": "alp"}
    When the requests are sent one after another
    Then every request is refused
