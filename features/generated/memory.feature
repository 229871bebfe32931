# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @memory @kv
Feature: A cache of any shape survives all that is done to it

  Some faults need three things at once: a width of head, a way to store it, and an operation on the cache.

  Background:
    Given 2 slots
    And 512 KV cache size
    And 0 temperature
    And 4 max tokens to predict
    And the prompt cache is on

  Scenario Outline: Any two slots run together
    Given the generated model "<model>"
    And 4 slots
    And 1024 KV cache size
    And a <layout> KV cache
    And a prompt of the tokens "1-20"
    And it has {"id_slot": <first>}
    And a prompt of the tokens "1001-1033"
    And it has {"id_slot": <second>}
    When the requests start together
    Then each answer is the same as alone, drift aside

    Examples:
      | model          | layout  | first | second |
      | small          | split   | 0     | 1      |
      | small          | split   | 0     | 2      |
      | small          | split   | 0     | 3      |
      | small          | split   | 1     | 2      |
      | small          | split   | 1     | 3      |
      | small          | split   | 2     | 3      |
      | small          | unified | 0     | 1      |
      | small          | unified | 0     | 2      |
      | small          | unified | 0     | 3      |
      | small          | unified | 1     | 2      |
      | small          | unified | 1     | 3      |
      | small          | unified | 2     | 3      |
      | sliding-window | split   | 0     | 1      |
      | sliding-window | split   | 0     | 2      |
      | sliding-window | split   | 0     | 3      |
      | sliding-window | split   | 1     | 2      |
      | sliding-window | split   | 1     | 3      |
      | sliding-window | split   | 2     | 3      |
      | sliding-window | unified | 0     | 1      |
      | sliding-window | unified | 0     | 2      |
      | sliding-window | unified | 0     | 3      |
      | sliding-window | unified | 1     | 2      |
      | sliding-window | unified | 1     | 3      |
      | sliding-window | unified | 2     | 3      |
      | hybrid         | split   | 0     | 1      |
      | hybrid         | split   | 0     | 2      |
      | hybrid         | split   | 0     | 3      |
      | hybrid         | split   | 1     | 2      |
      | hybrid         | split   | 1     | 3      |
      | hybrid         | split   | 2     | 3      |
      | hybrid         | unified | 0     | 1      |
      | hybrid         | unified | 0     | 2      |
      | hybrid         | unified | 0     | 3      |
      | hybrid         | unified | 1     | 2      |
      | hybrid         | unified | 1     | 3      |
      | hybrid         | unified | 2     | 3      |

    @exhaustive
    Examples:
      | model            | layout  | first | second |
      | recurrent        | split   | 0     | 1      |
      | recurrent        | split   | 0     | 2      |
      | recurrent        | split   | 0     | 3      |
      | recurrent        | split   | 1     | 2      |
      | recurrent        | split   | 1     | 3      |
      | recurrent        | split   | 2     | 3      |
      | recurrent        | unified | 0     | 1      |
      | recurrent        | unified | 0     | 2      |
      | recurrent        | unified | 0     | 3      |
      | recurrent        | unified | 1     | 2      |
      | recurrent        | unified | 1     | 3      |
      | recurrent        | unified | 2     | 3      |
      | delta-net        | split   | 0     | 1      |
      | delta-net        | split   | 0     | 2      |
      | delta-net        | split   | 0     | 3      |
      | delta-net        | split   | 1     | 2      |
      | delta-net        | split   | 1     | 3      |
      | delta-net        | split   | 2     | 3      |
      | delta-net        | unified | 0     | 1      |
      | delta-net        | unified | 0     | 2      |
      | delta-net        | unified | 0     | 3      |
      | delta-net        | unified | 1     | 2      |
      | delta-net        | unified | 1     | 3      |
      | delta-net        | unified | 2     | 3      |
      | latent-attention | split   | 0     | 1      |
      | latent-attention | split   | 0     | 2      |
      | latent-attention | split   | 0     | 3      |
      | latent-attention | split   | 1     | 2      |
      | latent-attention | split   | 1     | 3      |
      | latent-attention | split   | 2     | 3      |
      | latent-attention | unified | 0     | 1      |
      | latent-attention | unified | 0     | 2      |
      | latent-attention | unified | 0     | 3      |
      | latent-attention | unified | 1     | 2      |
      | latent-attention | unified | 1     | 3      |
      | latent-attention | unified | 2     | 3      |
      | attention-sinks  | split   | 0     | 1      |
      | attention-sinks  | split   | 0     | 2      |
      | attention-sinks  | split   | 0     | 3      |
      | attention-sinks  | split   | 1     | 2      |
      | attention-sinks  | split   | 1     | 3      |
      | attention-sinks  | split   | 2     | 3      |
      | attention-sinks  | unified | 0     | 1      |
      | attention-sinks  | unified | 0     | 2      |
      | attention-sinks  | unified | 0     | 3      |
      | attention-sinks  | unified | 1     | 2      |
      | attention-sinks  | unified | 1     | 3      |
      | attention-sinks  | unified | 2     | 3      |

  Scenario Outline: A slot is restored into the gaps that others left
    Given the generated model "<model>"
    And 3 slots
    And a unified KV cache
    And 256 KV cache size
    And context shift is off
    And the server flags "<flags>"
    And a prompt of the tokens "1-150"
    And it has {"id_slot": 0, "n_predict": 1}
    And it only prepares the server
    When the request is sent
    And slot 0 is saved as "first"
    Given a prompt of the tokens "1001-1100"
    And it has {"id_slot": 0}
    And a prompt of the tokens "2001-2040"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    When slot 0 is erased
    And slot 2 is restored from "first"
    Given a prompt of the tokens "1-154"
    And it has {"id_slot": 2}
    When the request is sent
    Then each answer is the same as alone, drift aside
    And each request reuses at least 140 tokens

    Examples:
      | model          | flags         |
      | small          | --cache-ram 0 |
      | sliding-window | --cache-ram 0 |
      | hybrid         | --cache-ram 0 |

    @exhaustive
    Examples:
      | model            | flags                 |
      | small            | --cache-ram 0 -fa off |
      | sliding-window   | --cache-ram 0 -fa off |
      | hybrid           | --cache-ram 0 -fa off |
      | delta-net        | --cache-ram 0         |
      | delta-net        | --cache-ram 0 -fa off |
      | latent-attention | --cache-ram 0         |
      | latent-attention | --cache-ram 0 -fa off |
      | attention-sinks  | --cache-ram 0         |
      | attention-sinks  | --cache-ram 0 -fa off |

  Scenario Outline: Requests that did not fit together are asked again
    Given the generated model "<model>"
    And 3 slots
    And a unified KV cache
    And 256 KV cache size
    And context shift is off
    And the server flags "<flags>"
    And a prompt of the tokens "1-150"
    And it is a neighbour
    And a prompt of the tokens "1001-1150"
    And it is a neighbour
    When the requests start together
    Given a prompt of the tokens "1-154"
    And a prompt of the tokens "1001-1154"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a neighbour was refused
    And the cache was in use

    Examples:
      | model          | flags         |
      | small          | --cache-ram 0 |
      | small          | --cache-ram 1 |
      | sliding-window | --cache-ram 0 |
      | sliding-window | --cache-ram 1 |
      | hybrid         | --cache-ram 0 |
      | hybrid         | --cache-ram 1 |

    @exhaustive
    Examples:
      | model            | flags               |
      | small            | --cache-ram 0 -b 64 |
      | sliding-window   | --cache-ram 0 -b 64 |
      | hybrid           | --cache-ram 0 -b 64 |
      | delta-net        | --cache-ram 0       |
      | delta-net        | --cache-ram 1       |
      | delta-net        | --cache-ram 0 -b 64 |
      | latent-attention | --cache-ram 0       |
      | latent-attention | --cache-ram 1       |
      | latent-attention | --cache-ram 0 -b 64 |
      | attention-sinks  | --cache-ram 0       |
      | attention-sinks  | --cache-ram 1       |
      | attention-sinks  | --cache-ram 0 -b 64 |

  Scenario Outline: A full context shifts
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"n_predict": 12, "n_keep": 8}
    And a prompt of the tokens "1001-1246"
    And it has {"n_predict": 16}
    When the requests start together
    Then the context was shifted
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | small, -fa on, split                                      | small          | split  | -fa on                             |
      | small, -fa off, split                                     | small          | split  | -fa off                            |
      | small, --rope-scaling yarn --rope-scale 4, split          | small          | split  | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, split             | small          | split  | --swa-full --rope-freq-base 500    |
      | one-layer, -fa on, split                                  | one-layer      | split  | -fa on                             |
      | one-layer, -fa off, split                                 | one-layer      | split  | -fa off                            |
      | one-layer, --rope-scaling yarn --rope-scale 4, split      | one-layer      | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split         | one-layer      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-96, -fa on, split                                | heads-of-96    | split  | -fa on                             |
      | heads-of-96, -fa off, split                               | heads-of-96    | split  | -fa off                            |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, split    | heads-of-96    | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, split       | heads-of-96    | split  | --swa-full --rope-freq-base 500    |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                        | model            | layout | flags                              |
      | small, -ctk f32 -ctv f32, split                             | small            | split  | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, split                         | one-layer        | split  | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk f32 -ctv f32, split                       | heads-of-96      | split  | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, split                    | sliding-window   | split  | -ctk f32 -ctv f32                  |
      | heads-of-40, -fa on, split                                  | heads-of-40      | split  | -fa on                             |
      | heads-of-40, -fa off, split                                 | heads-of-40      | split  | -fa off                            |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, split      | heads-of-40      | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --swa-full --rope-freq-base 500, split         | heads-of-40      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-40, -ctk f32 -ctv f32, split                       | heads-of-40      | split  | -ctk f32 -ctv f32                  |
      | heads-of-256, -fa on, split                                 | heads-of-256     | split  | -fa on                             |
      | heads-of-256, -fa off, split                                | heads-of-256     | split  | -fa off                            |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, split     | heads-of-256     | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --swa-full --rope-freq-base 500, split        | heads-of-256     | split  | --swa-full --rope-freq-base 500    |
      | heads-of-256, -ctk f32 -ctv f32, split                      | heads-of-256     | split  | -ctk f32 -ctv f32                  |
      | latent-attention, -fa on, split                             | latent-attention | split  | -fa on                             |
      | latent-attention, -fa off, split                            | latent-attention | split  | -fa off                            |
      | latent-attention, --rope-scaling yarn --rope-scale 4, split | latent-attention | split  | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --swa-full --rope-freq-base 500, split    | latent-attention | split  | --swa-full --rope-freq-base 500    |
      | latent-attention, -ctk f32 -ctv f32, split                  | latent-attention | split  | -ctk f32 -ctv f32                  |
      | attention-sinks, -fa on, split                              | attention-sinks  | split  | -fa on                             |
      | attention-sinks, -fa off, split                             | attention-sinks  | split  | -fa off                            |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split  | attention-sinks  | split  | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split     | attention-sinks  | split  | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk f32 -ctv f32, split                   | attention-sinks  | split  | -ctk f32 -ctv f32                  |

  Scenario Outline: A full context shifts, with coarse keys
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a tolerance of 0.5
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"n_predict": 12, "n_keep": 8}
    And a prompt of the tokens "1001-1246"
    And it has {"n_predict": 16}
    When the requests start together
    Then the context was shifted
    And each answer is the same as alone, drift aside

    Examples:
      | case                                       | model          | layout | flags                      |
      | small, -ctk q8_0, split                    | small          | split  | -ctk q8_0                  |
      | small, -ctk q8_0 -ctv q8_0, split          | small          | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | one-layer, -ctk q8_0, split                | one-layer      | split  | -ctk q8_0                  |
      | one-layer, -ctk q8_0 -ctv q8_0, split      | one-layer      | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | heads-of-96, -ctk q8_0, split              | heads-of-96    | split  | -ctk q8_0                  |
      | heads-of-96, -ctk q8_0 -ctv q8_0, split    | heads-of-96    | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | sliding-window, -ctk q8_0, split           | sliding-window | split  | -ctk q8_0                  |
      | sliding-window, -ctk q8_0 -ctv q8_0, split | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on |

    @exhaustive
    Examples:
      | case                                         | model            | layout | flags                      |
      | small, -ctk q8_0 -fa off, split              | small            | split  | -ctk q8_0 -fa off          |
      | small, -ctk bf16 -ctv bf16, split            | small            | split  | -ctk bf16 -ctv bf16        |
      | small, -ctk q5_1 -ctv q5_1, split            | small            | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | one-layer, -ctk q8_0 -fa off, split          | one-layer        | split  | -ctk q8_0 -fa off          |
      | one-layer, -ctk bf16 -ctv bf16, split        | one-layer        | split  | -ctk bf16 -ctv bf16        |
      | one-layer, -ctk q5_1 -ctv q5_1, split        | one-layer        | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | heads-of-96, -ctk q8_0 -fa off, split        | heads-of-96      | split  | -ctk q8_0 -fa off          |
      | heads-of-96, -ctk bf16 -ctv bf16, split      | heads-of-96      | split  | -ctk bf16 -ctv bf16        |
      | heads-of-96, -ctk q5_1 -ctv q5_1, split      | heads-of-96      | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | sliding-window, -ctk q8_0 -fa off, split     | sliding-window   | split  | -ctk q8_0 -fa off          |
      | sliding-window, -ctk bf16 -ctv bf16, split   | sliding-window   | split  | -ctk bf16 -ctv bf16        |
      | sliding-window, -ctk q5_1 -ctv q5_1, split   | sliding-window   | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | heads-of-40, -ctk bf16 -ctv bf16, split      | heads-of-40      | split  | -ctk bf16 -ctv bf16        |
      | heads-of-256, -ctk q8_0, split               | heads-of-256     | split  | -ctk q8_0                  |
      | heads-of-256, -ctk q8_0 -ctv q8_0, split     | heads-of-256     | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | heads-of-256, -ctk q8_0 -fa off, split       | heads-of-256     | split  | -ctk q8_0 -fa off          |
      | heads-of-256, -ctk bf16 -ctv bf16, split     | heads-of-256     | split  | -ctk bf16 -ctv bf16        |
      | heads-of-256, -ctk q5_1 -ctv q5_1, split     | heads-of-256     | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | latent-attention, -ctk bf16 -ctv bf16, split | latent-attention | split  | -ctk bf16 -ctv bf16        |
      | attention-sinks, -ctk q8_0, split            | attention-sinks  | split  | -ctk q8_0                  |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split  | attention-sinks  | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | attention-sinks, -ctk q8_0 -fa off, split    | attention-sinks  | split  | -ctk q8_0 -fa off          |
      | attention-sinks, -ctk bf16 -ctv bf16, split  | attention-sinks  | split  | -ctk bf16 -ctv bf16        |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split  | attention-sinks  | split  | -ctk q5_1 -ctv q5_1 -fa on |

  Scenario Outline: What is left after a shift is asked for
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"id_slot": 1, "n_predict": 12, "n_keep": 8, "n_discard": 100}
    And it only prepares the server
    And a prompt of the tokens "1-9 110-250"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the context was shifted
    And the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                     | model            | layout | flags                              |
      | one-layer, -fa on, split                                 | one-layer        | split  | -fa on                             |
      | one-layer, -fa off, split                                | one-layer        | split  | -fa off                            |
      | one-layer, --rope-scaling yarn --rope-scale 4, split     | one-layer        | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split        | one-layer        | split  | --swa-full --rope-freq-base 500    |
      | one-layer-window, --swa-full --rope-freq-base 500, split | one-layer-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                | model     | layout | flags             |
      | one-layer, -ctk f32 -ctv f32, split | one-layer | split  | -ctk f32 -ctv f32 |

  Scenario Outline: What is left after a shift is asked for, with coarse keys
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a tolerance of 0.5
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"id_slot": 1, "n_predict": 12, "n_keep": 8, "n_discard": 100}
    And it only prepares the server
    And a prompt of the tokens "1-9 110-250"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the context was shifted
    And the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                  | model     | layout | flags                      |
      | one-layer, -ctk q8_0, split           | one-layer | split  | -ctk q8_0                  |
      | one-layer, -ctk q8_0 -ctv q8_0, split | one-layer | split  | -ctk q8_0 -ctv q8_0 -fa on |

    @exhaustive
    Examples:
      | case                                  | model     | layout | flags                      |
      | one-layer, -ctk q8_0 -fa off, split   | one-layer | split  | -ctk q8_0 -fa off          |
      | one-layer, -ctk bf16 -ctv bf16, split | one-layer | split  | -ctk bf16 -ctv bf16        |
      | one-layer, -ctk q5_1 -ctv q5_1, split | one-layer | split  | -ctk q5_1 -ctv q5_1 -fa on |

  Scenario Outline: What was there before a shift is asked for
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"id_slot": 1, "n_predict": 12, "n_keep": 8, "n_discard": 100}
    And it only prepares the server
    And a prompt of the tokens "1-14"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the context was shifted
    And a used slot was taken
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | small, -fa on, split                                      | small          | split  | -fa on                             |
      | small, -fa off, split                                     | small          | split  | -fa off                            |
      | small, --rope-scaling yarn --rope-scale 4, split          | small          | split  | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, split             | small          | split  | --swa-full --rope-freq-base 500    |
      | one-layer, -fa on, split                                  | one-layer      | split  | -fa on                             |
      | one-layer, -fa off, split                                 | one-layer      | split  | -fa off                            |
      | one-layer, --rope-scaling yarn --rope-scale 4, split      | one-layer      | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split         | one-layer      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-96, -fa on, split                                | heads-of-96    | split  | -fa on                             |
      | heads-of-96, -fa off, split                               | heads-of-96    | split  | -fa off                            |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, split    | heads-of-96    | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, split       | heads-of-96    | split  | --swa-full --rope-freq-base 500    |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                        | model            | layout | flags                              |
      | small, -ctk f32 -ctv f32, split                             | small            | split  | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, split                         | one-layer        | split  | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk f32 -ctv f32, split                       | heads-of-96      | split  | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, split                    | sliding-window   | split  | -ctk f32 -ctv f32                  |
      | heads-of-40, -fa on, split                                  | heads-of-40      | split  | -fa on                             |
      | heads-of-40, -fa off, split                                 | heads-of-40      | split  | -fa off                            |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, split      | heads-of-40      | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --swa-full --rope-freq-base 500, split         | heads-of-40      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-40, -ctk f32 -ctv f32, split                       | heads-of-40      | split  | -ctk f32 -ctv f32                  |
      | heads-of-256, -fa on, split                                 | heads-of-256     | split  | -fa on                             |
      | heads-of-256, -fa off, split                                | heads-of-256     | split  | -fa off                            |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, split     | heads-of-256     | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --swa-full --rope-freq-base 500, split        | heads-of-256     | split  | --swa-full --rope-freq-base 500    |
      | heads-of-256, -ctk f32 -ctv f32, split                      | heads-of-256     | split  | -ctk f32 -ctv f32                  |
      | latent-attention, -fa on, split                             | latent-attention | split  | -fa on                             |
      | latent-attention, -fa off, split                            | latent-attention | split  | -fa off                            |
      | latent-attention, --rope-scaling yarn --rope-scale 4, split | latent-attention | split  | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --swa-full --rope-freq-base 500, split    | latent-attention | split  | --swa-full --rope-freq-base 500    |
      | latent-attention, -ctk f32 -ctv f32, split                  | latent-attention | split  | -ctk f32 -ctv f32                  |
      | attention-sinks, -fa on, split                              | attention-sinks  | split  | -fa on                             |
      | attention-sinks, -fa off, split                             | attention-sinks  | split  | -fa off                            |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split  | attention-sinks  | split  | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split     | attention-sinks  | split  | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk f32 -ctv f32, split                   | attention-sinks  | split  | -ctk f32 -ctv f32                  |

  Scenario Outline: What was there before a shift is asked for, with coarse keys
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a tolerance of 0.5
    And context shift is on
    And a prompt of the tokens "1-250"
    And it has {"id_slot": 1, "n_predict": 12, "n_keep": 8, "n_discard": 100}
    And it only prepares the server
    And a prompt of the tokens "1-14"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the context was shifted
    And a used slot was taken
    And each answer is the same as alone, drift aside

    Examples:
      | case                                       | model          | layout | flags                      |
      | small, -ctk q8_0, split                    | small          | split  | -ctk q8_0                  |
      | small, -ctk q8_0 -ctv q8_0, split          | small          | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | one-layer, -ctk q8_0, split                | one-layer      | split  | -ctk q8_0                  |
      | one-layer, -ctk q8_0 -ctv q8_0, split      | one-layer      | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | heads-of-96, -ctk q8_0, split              | heads-of-96    | split  | -ctk q8_0                  |
      | heads-of-96, -ctk q8_0 -ctv q8_0, split    | heads-of-96    | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | sliding-window, -ctk q8_0, split           | sliding-window | split  | -ctk q8_0                  |
      | sliding-window, -ctk q8_0 -ctv q8_0, split | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on |

    @exhaustive
    Examples:
      | case                                         | model            | layout | flags                      |
      | small, -ctk q8_0 -fa off, split              | small            | split  | -ctk q8_0 -fa off          |
      | small, -ctk bf16 -ctv bf16, split            | small            | split  | -ctk bf16 -ctv bf16        |
      | small, -ctk q5_1 -ctv q5_1, split            | small            | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | one-layer, -ctk q8_0 -fa off, split          | one-layer        | split  | -ctk q8_0 -fa off          |
      | one-layer, -ctk bf16 -ctv bf16, split        | one-layer        | split  | -ctk bf16 -ctv bf16        |
      | one-layer, -ctk q5_1 -ctv q5_1, split        | one-layer        | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | heads-of-96, -ctk q8_0 -fa off, split        | heads-of-96      | split  | -ctk q8_0 -fa off          |
      | heads-of-96, -ctk bf16 -ctv bf16, split      | heads-of-96      | split  | -ctk bf16 -ctv bf16        |
      | heads-of-96, -ctk q5_1 -ctv q5_1, split      | heads-of-96      | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | sliding-window, -ctk q8_0 -fa off, split     | sliding-window   | split  | -ctk q8_0 -fa off          |
      | sliding-window, -ctk bf16 -ctv bf16, split   | sliding-window   | split  | -ctk bf16 -ctv bf16        |
      | sliding-window, -ctk q5_1 -ctv q5_1, split   | sliding-window   | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | heads-of-40, -ctk bf16 -ctv bf16, split      | heads-of-40      | split  | -ctk bf16 -ctv bf16        |
      | heads-of-256, -ctk q8_0, split               | heads-of-256     | split  | -ctk q8_0                  |
      | heads-of-256, -ctk q8_0 -ctv q8_0, split     | heads-of-256     | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | heads-of-256, -ctk q8_0 -fa off, split       | heads-of-256     | split  | -ctk q8_0 -fa off          |
      | heads-of-256, -ctk bf16 -ctv bf16, split     | heads-of-256     | split  | -ctk bf16 -ctv bf16        |
      | heads-of-256, -ctk q5_1 -ctv q5_1, split     | heads-of-256     | split  | -ctk q5_1 -ctv q5_1 -fa on |
      | latent-attention, -ctk bf16 -ctv bf16, split | latent-attention | split  | -ctk bf16 -ctv bf16        |
      | attention-sinks, -ctk q8_0, split            | attention-sinks  | split  | -ctk q8_0                  |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split  | attention-sinks  | split  | -ctk q8_0 -ctv q8_0 -fa on |
      | attention-sinks, -ctk q8_0 -fa off, split    | attention-sinks  | split  | -ctk q8_0 -fa off          |
      | attention-sinks, -ctk bf16 -ctv bf16, split  | attention-sinks  | split  | -ctk bf16 -ctv bf16        |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split  | attention-sinks  | split  | -ctk q5_1 -ctv q5_1 -fa on |

  Scenario Outline: Stacked windows go through a shift
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And 1024 KV cache size
    And 512 as micro-batch size
    And context shift is on
    And a prompt of the tokens "1-170 2001-2030 1-170 3001-3136"
    And it has {"id_slot": 1, "n_predict": 12, "n_keep": 169, "n_discard": 200}
    And it only prepares the server
    And a prompt of the tokens "1-170 3001-3136"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the context was shifted
    And the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                     | model          | layout | flags             |
      | sliding-window, -ctk f32 -ctv f32, split | sliding-window | split  | -ctk f32 -ctv f32 |

  Scenario Outline: Stacked windows go through cache reuse
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And 1024 KV cache size
    And the server flags "--cache-reuse 8"
    And a prompt of the tokens "1-170 2001-2030 1-170 3001-3136"
    And it has {"id_slot": 1, "n_predict": 1}
    And a prompt of the tokens "1-170 3001-3136 1001-1004"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                   | model          | layout | flags                           |
      | sliding-window, --swa-full --rope-freq-base 500, split | sliding-window | split  | --swa-full --rope-freq-base 500 |

    @exhaustive
    Examples:
      | case                                                     | model          | layout  | flags                           |
      | sliding-window, --swa-full --rope-freq-base 500, unified | sliding-window | unified | --swa-full --rope-freq-base 500 |

  Scenario Outline: A chunk moves
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And the server flags "--cache-reuse 8"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    And a prompt of the tokens "1-20 41-90 1001-1004"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                     | model            | layout | flags                              |
      | one-layer, -fa on, split                                 | one-layer        | split  | -fa on                             |
      | one-layer, -fa off, split                                | one-layer        | split  | -fa off                            |
      | one-layer, --rope-scaling yarn --rope-scale 4, split     | one-layer        | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split        | one-layer        | split  | --swa-full --rope-freq-base 500    |
      | one-layer-window, --swa-full --rope-freq-base 500, split | one-layer-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                       | model            | layout  | flags                              |
      | one-layer, -fa on, unified                                 | one-layer        | unified | -fa on                             |
      | one-layer, -fa off, unified                                | one-layer        | unified | -fa off                            |
      | one-layer, --rope-scaling yarn --rope-scale 4, unified     | one-layer        | unified | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, unified        | one-layer        | unified | --swa-full --rope-freq-base 500    |
      | one-layer, -ctk f32 -ctv f32, split                        | one-layer        | split   | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, unified                      | one-layer        | unified | -ctk f32 -ctv f32                  |
      | one-layer-window, --swa-full --rope-freq-base 500, unified | one-layer-window | unified | --swa-full --rope-freq-base 500    |

  Scenario Outline: A chunk moves, with coarse keys
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a tolerance of 0.5
    And the server flags "--cache-reuse 8"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    And a prompt of the tokens "1-20 41-90 1001-1004"
    And it has {"id_slot": 1}
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                  | model     | layout | flags                      |
      | one-layer, -ctk q8_0, split           | one-layer | split  | -ctk q8_0                  |
      | one-layer, -ctk q8_0 -ctv q8_0, split | one-layer | split  | -ctk q8_0 -ctv q8_0 -fa on |

    @exhaustive
    Examples:
      | case                                    | model     | layout  | flags                      |
      | one-layer, -ctk q8_0, unified           | one-layer | unified | -ctk q8_0                  |
      | one-layer, -ctk q8_0 -ctv q8_0, unified | one-layer | unified | -ctk q8_0 -ctv q8_0 -fa on |
      | one-layer, -ctk q8_0 -fa off, split     | one-layer | split   | -ctk q8_0 -fa off          |
      | one-layer, -ctk q8_0 -fa off, unified   | one-layer | unified | -ctk q8_0 -fa off          |
      | one-layer, -ctk bf16 -ctv bf16, split   | one-layer | split   | -ctk bf16 -ctv bf16        |
      | one-layer, -ctk bf16 -ctv bf16, unified | one-layer | unified | -ctk bf16 -ctv bf16        |
      | one-layer, -ctk q5_1 -ctv q5_1, split   | one-layer | split   | -ctk q5_1 -ctv q5_1 -fa on |
      | one-layer, -ctk q5_1 -ctv q5_1, unified | one-layer | unified | -ctk q5_1 -ctv q5_1 -fa on |

  Scenario Outline: A slot is restored into another
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    When the request is sent
    Then each answer is the same as alone, drift aside
    When slot 1 is saved as "first"
    And slot 1 is erased
    And slot 0 is restored from "first"
    Given a prompt of the tokens "1-94"
    And it has {"id_slot": 0}
    When the request is sent
    Then each request reuses at least 80 tokens
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | small, -fa on, split                                      | small          | split  | -fa on                             |
      | small, -fa off, split                                     | small          | split  | -fa off                            |
      | small, -ctk q8_0, split                                   | small          | split  | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, split                         | small          | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, split          | small          | split  | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, split             | small          | split  | --swa-full --rope-freq-base 500    |
      | one-layer, -fa on, split                                  | one-layer      | split  | -fa on                             |
      | one-layer, -fa off, split                                 | one-layer      | split  | -fa off                            |
      | one-layer, -ctk q8_0, split                               | one-layer      | split  | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, split                     | one-layer      | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, split      | one-layer      | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split         | one-layer      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-96, -fa on, split                                | heads-of-96    | split  | -fa on                             |
      | heads-of-96, -fa off, split                               | heads-of-96    | split  | -fa off                            |
      | heads-of-96, -ctk q8_0, split                             | heads-of-96    | split  | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, split                   | heads-of-96    | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, split    | heads-of-96    | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, split       | heads-of-96    | split  | --swa-full --rope-freq-base 500    |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, -ctk q8_0, split                          | sliding-window | split  | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, split                | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                          | model            | layout  | flags                              |
      | small, -fa on, unified                                        | small            | unified | -fa on                             |
      | small, -fa off, unified                                       | small            | unified | -fa off                            |
      | small, -ctk q8_0, unified                                     | small            | unified | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, unified                           | small            | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, unified            | small            | unified | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, unified               | small            | unified | --swa-full --rope-freq-base 500    |
      | small, -ctk q8_0 -fa off, split                               | small            | split   | -ctk q8_0 -fa off                  |
      | small, -ctk q8_0 -fa off, unified                             | small            | unified | -ctk q8_0 -fa off                  |
      | small, -ctk f32 -ctv f32, split                               | small            | split   | -ctk f32 -ctv f32                  |
      | small, -ctk f32 -ctv f32, unified                             | small            | unified | -ctk f32 -ctv f32                  |
      | small, -ctk bf16 -ctv bf16, split                             | small            | split   | -ctk bf16 -ctv bf16                |
      | small, -ctk bf16 -ctv bf16, unified                           | small            | unified | -ctk bf16 -ctv bf16                |
      | small, -ctk q5_1 -ctv q5_1, split                             | small            | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | small, -ctk q5_1 -ctv q5_1, unified                           | small            | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -fa on, unified                                    | one-layer        | unified | -fa on                             |
      | one-layer, -fa off, unified                                   | one-layer        | unified | -fa off                            |
      | one-layer, -ctk q8_0, unified                                 | one-layer        | unified | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, unified                       | one-layer        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, unified        | one-layer        | unified | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, unified           | one-layer        | unified | --swa-full --rope-freq-base 500    |
      | one-layer, -ctk q8_0 -fa off, split                           | one-layer        | split   | -ctk q8_0 -fa off                  |
      | one-layer, -ctk q8_0 -fa off, unified                         | one-layer        | unified | -ctk q8_0 -fa off                  |
      | one-layer, -ctk f32 -ctv f32, split                           | one-layer        | split   | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, unified                         | one-layer        | unified | -ctk f32 -ctv f32                  |
      | one-layer, -ctk bf16 -ctv bf16, split                         | one-layer        | split   | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk bf16 -ctv bf16, unified                       | one-layer        | unified | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk q5_1 -ctv q5_1, split                         | one-layer        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -ctk q5_1 -ctv q5_1, unified                       | one-layer        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -fa on, unified                                  | heads-of-96      | unified | -fa on                             |
      | heads-of-96, -fa off, unified                                 | heads-of-96      | unified | -fa off                            |
      | heads-of-96, -ctk q8_0, unified                               | heads-of-96      | unified | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, unified                     | heads-of-96      | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, unified      | heads-of-96      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, unified         | heads-of-96      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-96, -ctk q8_0 -fa off, split                         | heads-of-96      | split   | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk q8_0 -fa off, unified                       | heads-of-96      | unified | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk f32 -ctv f32, split                         | heads-of-96      | split   | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk f32 -ctv f32, unified                       | heads-of-96      | unified | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk bf16 -ctv bf16, split                       | heads-of-96      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk bf16 -ctv bf16, unified                     | heads-of-96      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk q5_1 -ctv q5_1, split                       | heads-of-96      | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -ctk q5_1 -ctv q5_1, unified                     | heads-of-96      | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -fa on, unified                               | sliding-window   | unified | -fa on                             |
      | sliding-window, -fa off, unified                              | sliding-window   | unified | -fa off                            |
      | sliding-window, -ctk q8_0, unified                            | sliding-window   | unified | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, unified                  | sliding-window   | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, unified   | sliding-window   | unified | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, unified      | sliding-window   | unified | --swa-full --rope-freq-base 500    |
      | sliding-window, -ctk q8_0 -fa off, split                      | sliding-window   | split   | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk q8_0 -fa off, unified                    | sliding-window   | unified | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk f32 -ctv f32, split                      | sliding-window   | split   | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, unified                    | sliding-window   | unified | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk bf16 -ctv bf16, split                    | sliding-window   | split   | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk bf16 -ctv bf16, unified                  | sliding-window   | unified | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk q5_1 -ctv q5_1, split                    | sliding-window   | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -ctk q5_1 -ctv q5_1, unified                  | sliding-window   | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-40, -fa on, split                                    | heads-of-40      | split   | -fa on                             |
      | heads-of-40, -fa on, unified                                  | heads-of-40      | unified | -fa on                             |
      | heads-of-40, -fa off, split                                   | heads-of-40      | split   | -fa off                            |
      | heads-of-40, -fa off, unified                                 | heads-of-40      | unified | -fa off                            |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, split        | heads-of-40      | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, unified      | heads-of-40      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --swa-full --rope-freq-base 500, split           | heads-of-40      | split   | --swa-full --rope-freq-base 500    |
      | heads-of-40, --swa-full --rope-freq-base 500, unified         | heads-of-40      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-40, -ctk f32 -ctv f32, split                         | heads-of-40      | split   | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk f32 -ctv f32, unified                       | heads-of-40      | unified | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk bf16 -ctv bf16, split                       | heads-of-40      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-40, -ctk bf16 -ctv bf16, unified                     | heads-of-40      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -fa on, split                                   | heads-of-256     | split   | -fa on                             |
      | heads-of-256, -fa on, unified                                 | heads-of-256     | unified | -fa on                             |
      | heads-of-256, -fa off, split                                  | heads-of-256     | split   | -fa off                            |
      | heads-of-256, -fa off, unified                                | heads-of-256     | unified | -fa off                            |
      | heads-of-256, -ctk q8_0, split                                | heads-of-256     | split   | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0, unified                              | heads-of-256     | unified | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0 -ctv q8_0, split                      | heads-of-256     | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, -ctk q8_0 -ctv q8_0, unified                    | heads-of-256     | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, split       | heads-of-256     | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, unified     | heads-of-256     | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --swa-full --rope-freq-base 500, split          | heads-of-256     | split   | --swa-full --rope-freq-base 500    |
      | heads-of-256, --swa-full --rope-freq-base 500, unified        | heads-of-256     | unified | --swa-full --rope-freq-base 500    |
      | heads-of-256, -ctk q8_0 -fa off, split                        | heads-of-256     | split   | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk q8_0 -fa off, unified                      | heads-of-256     | unified | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk f32 -ctv f32, split                        | heads-of-256     | split   | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk f32 -ctv f32, unified                      | heads-of-256     | unified | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk bf16 -ctv bf16, split                      | heads-of-256     | split   | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk bf16 -ctv bf16, unified                    | heads-of-256     | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk q5_1 -ctv q5_1, split                      | heads-of-256     | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-256, -ctk q5_1 -ctv q5_1, unified                    | heads-of-256     | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -fa on, split                                         | hybrid           | split   | -fa on                             |
      | hybrid, -fa on, unified                                       | hybrid           | unified | -fa on                             |
      | hybrid, -fa off, split                                        | hybrid           | split   | -fa off                            |
      | hybrid, -fa off, unified                                      | hybrid           | unified | -fa off                            |
      | hybrid, -ctk q8_0, split                                      | hybrid           | split   | -ctk q8_0                          |
      | hybrid, -ctk q8_0, unified                                    | hybrid           | unified | -ctk q8_0                          |
      | hybrid, -ctk q8_0 -ctv q8_0, split                            | hybrid           | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, -ctk q8_0 -ctv q8_0, unified                          | hybrid           | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, --rope-scaling yarn --rope-scale 4, split             | hybrid           | split   | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --rope-scaling yarn --rope-scale 4, unified           | hybrid           | unified | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --swa-full --rope-freq-base 500, split                | hybrid           | split   | --swa-full --rope-freq-base 500    |
      | hybrid, --swa-full --rope-freq-base 500, unified              | hybrid           | unified | --swa-full --rope-freq-base 500    |
      | hybrid, -ctk q8_0 -fa off, split                              | hybrid           | split   | -ctk q8_0 -fa off                  |
      | hybrid, -ctk q8_0 -fa off, unified                            | hybrid           | unified | -ctk q8_0 -fa off                  |
      | hybrid, -ctk f32 -ctv f32, split                              | hybrid           | split   | -ctk f32 -ctv f32                  |
      | hybrid, -ctk f32 -ctv f32, unified                            | hybrid           | unified | -ctk f32 -ctv f32                  |
      | hybrid, -ctk bf16 -ctv bf16, split                            | hybrid           | split   | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk bf16 -ctv bf16, unified                          | hybrid           | unified | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk q5_1 -ctv q5_1, split                            | hybrid           | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -ctk q5_1 -ctv q5_1, unified                          | hybrid           | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -fa on, split                                      | delta-net        | split   | -fa on                             |
      | delta-net, -fa on, unified                                    | delta-net        | unified | -fa on                             |
      | delta-net, -fa off, split                                     | delta-net        | split   | -fa off                            |
      | delta-net, -fa off, unified                                   | delta-net        | unified | -fa off                            |
      | delta-net, -ctk q8_0, split                                   | delta-net        | split   | -ctk q8_0                          |
      | delta-net, -ctk q8_0, unified                                 | delta-net        | unified | -ctk q8_0                          |
      | delta-net, -ctk q8_0 -ctv q8_0, split                         | delta-net        | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, -ctk q8_0 -ctv q8_0, unified                       | delta-net        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, --rope-scaling yarn --rope-scale 4, split          | delta-net        | split   | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --rope-scaling yarn --rope-scale 4, unified        | delta-net        | unified | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --swa-full --rope-freq-base 500, split             | delta-net        | split   | --swa-full --rope-freq-base 500    |
      | delta-net, --swa-full --rope-freq-base 500, unified           | delta-net        | unified | --swa-full --rope-freq-base 500    |
      | delta-net, -ctk q8_0 -fa off, split                           | delta-net        | split   | -ctk q8_0 -fa off                  |
      | delta-net, -ctk q8_0 -fa off, unified                         | delta-net        | unified | -ctk q8_0 -fa off                  |
      | delta-net, -ctk f32 -ctv f32, split                           | delta-net        | split   | -ctk f32 -ctv f32                  |
      | delta-net, -ctk f32 -ctv f32, unified                         | delta-net        | unified | -ctk f32 -ctv f32                  |
      | delta-net, -ctk bf16 -ctv bf16, split                         | delta-net        | split   | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk bf16 -ctv bf16, unified                       | delta-net        | unified | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk q5_1 -ctv q5_1, split                         | delta-net        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -ctk q5_1 -ctv q5_1, unified                       | delta-net        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | latent-attention, -fa on, split                               | latent-attention | split   | -fa on                             |
      | latent-attention, -fa on, unified                             | latent-attention | unified | -fa on                             |
      | latent-attention, -fa off, split                              | latent-attention | split   | -fa off                            |
      | latent-attention, -fa off, unified                            | latent-attention | unified | -fa off                            |
      | latent-attention, --rope-scaling yarn --rope-scale 4, split   | latent-attention | split   | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --rope-scaling yarn --rope-scale 4, unified | latent-attention | unified | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --swa-full --rope-freq-base 500, split      | latent-attention | split   | --swa-full --rope-freq-base 500    |
      | latent-attention, --swa-full --rope-freq-base 500, unified    | latent-attention | unified | --swa-full --rope-freq-base 500    |
      | latent-attention, -ctk f32 -ctv f32, split                    | latent-attention | split   | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk f32 -ctv f32, unified                  | latent-attention | unified | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk bf16 -ctv bf16, split                  | latent-attention | split   | -ctk bf16 -ctv bf16                |
      | latent-attention, -ctk bf16 -ctv bf16, unified                | latent-attention | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -fa on, split                                | attention-sinks  | split   | -fa on                             |
      | attention-sinks, -fa on, unified                              | attention-sinks  | unified | -fa on                             |
      | attention-sinks, -fa off, split                               | attention-sinks  | split   | -fa off                            |
      | attention-sinks, -fa off, unified                             | attention-sinks  | unified | -fa off                            |
      | attention-sinks, -ctk q8_0, split                             | attention-sinks  | split   | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0, unified                           | attention-sinks  | unified | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split                   | attention-sinks  | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, -ctk q8_0 -ctv q8_0, unified                 | attention-sinks  | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split    | attention-sinks  | split   | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, unified  | attention-sinks  | unified | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split       | attention-sinks  | split   | --swa-full --rope-freq-base 500    |
      | attention-sinks, --swa-full --rope-freq-base 500, unified     | attention-sinks  | unified | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk q8_0 -fa off, split                     | attention-sinks  | split   | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk q8_0 -fa off, unified                   | attention-sinks  | unified | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk f32 -ctv f32, split                     | attention-sinks  | split   | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk f32 -ctv f32, unified                   | attention-sinks  | unified | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk bf16 -ctv bf16, split                   | attention-sinks  | split   | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk bf16 -ctv bf16, unified                 | attention-sinks  | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split                   | attention-sinks  | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -ctk q5_1 -ctv q5_1, unified                 | attention-sinks  | unified | -ctk q5_1 -ctv q5_1 -fa on         |

  Scenario Outline: A restored slot is rewound
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    When the request is sent
    Then each answer is the same as alone, drift aside
    When slot 1 is saved as "first"
    And slot 1 is erased
    And slot 0 is restored from "first"
    Given a prompt of the tokens "1-70"
    And it has {"id_slot": 0}
    When the request is sent
    Then the cache was in use
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, -ctk q8_0, split                          | sliding-window | split  | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, split                | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                         | model           | layout  | flags                              |
      | sliding-window, -fa on, unified                              | sliding-window  | unified | -fa on                             |
      | sliding-window, -fa off, unified                             | sliding-window  | unified | -fa off                            |
      | sliding-window, -ctk q8_0, unified                           | sliding-window  | unified | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, unified                 | sliding-window  | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, unified  | sliding-window  | unified | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, unified     | sliding-window  | unified | --swa-full --rope-freq-base 500    |
      | sliding-window, -ctk q8_0 -fa off, split                     | sliding-window  | split   | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk q8_0 -fa off, unified                   | sliding-window  | unified | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk f32 -ctv f32, split                     | sliding-window  | split   | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, unified                   | sliding-window  | unified | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk bf16 -ctv bf16, split                   | sliding-window  | split   | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk bf16 -ctv bf16, unified                 | sliding-window  | unified | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk q5_1 -ctv q5_1, split                   | sliding-window  | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -ctk q5_1 -ctv q5_1, unified                 | sliding-window  | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -fa on, split                                        | hybrid          | split   | -fa on                             |
      | hybrid, -fa on, unified                                      | hybrid          | unified | -fa on                             |
      | hybrid, -fa off, split                                       | hybrid          | split   | -fa off                            |
      | hybrid, -fa off, unified                                     | hybrid          | unified | -fa off                            |
      | hybrid, -ctk q8_0, split                                     | hybrid          | split   | -ctk q8_0                          |
      | hybrid, -ctk q8_0, unified                                   | hybrid          | unified | -ctk q8_0                          |
      | hybrid, -ctk q8_0 -ctv q8_0, split                           | hybrid          | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, -ctk q8_0 -ctv q8_0, unified                         | hybrid          | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, --rope-scaling yarn --rope-scale 4, split            | hybrid          | split   | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --rope-scaling yarn --rope-scale 4, unified          | hybrid          | unified | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --swa-full --rope-freq-base 500, split               | hybrid          | split   | --swa-full --rope-freq-base 500    |
      | hybrid, --swa-full --rope-freq-base 500, unified             | hybrid          | unified | --swa-full --rope-freq-base 500    |
      | hybrid, -ctk q8_0 -fa off, split                             | hybrid          | split   | -ctk q8_0 -fa off                  |
      | hybrid, -ctk q8_0 -fa off, unified                           | hybrid          | unified | -ctk q8_0 -fa off                  |
      | hybrid, -ctk f32 -ctv f32, split                             | hybrid          | split   | -ctk f32 -ctv f32                  |
      | hybrid, -ctk f32 -ctv f32, unified                           | hybrid          | unified | -ctk f32 -ctv f32                  |
      | hybrid, -ctk bf16 -ctv bf16, split                           | hybrid          | split   | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk bf16 -ctv bf16, unified                         | hybrid          | unified | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk q5_1 -ctv q5_1, split                           | hybrid          | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -ctk q5_1 -ctv q5_1, unified                         | hybrid          | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -fa on, split                                     | delta-net       | split   | -fa on                             |
      | delta-net, -fa on, unified                                   | delta-net       | unified | -fa on                             |
      | delta-net, -fa off, split                                    | delta-net       | split   | -fa off                            |
      | delta-net, -fa off, unified                                  | delta-net       | unified | -fa off                            |
      | delta-net, -ctk q8_0, split                                  | delta-net       | split   | -ctk q8_0                          |
      | delta-net, -ctk q8_0, unified                                | delta-net       | unified | -ctk q8_0                          |
      | delta-net, -ctk q8_0 -ctv q8_0, split                        | delta-net       | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, -ctk q8_0 -ctv q8_0, unified                      | delta-net       | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, --rope-scaling yarn --rope-scale 4, split         | delta-net       | split   | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --rope-scaling yarn --rope-scale 4, unified       | delta-net       | unified | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --swa-full --rope-freq-base 500, split            | delta-net       | split   | --swa-full --rope-freq-base 500    |
      | delta-net, --swa-full --rope-freq-base 500, unified          | delta-net       | unified | --swa-full --rope-freq-base 500    |
      | delta-net, -ctk q8_0 -fa off, split                          | delta-net       | split   | -ctk q8_0 -fa off                  |
      | delta-net, -ctk q8_0 -fa off, unified                        | delta-net       | unified | -ctk q8_0 -fa off                  |
      | delta-net, -ctk f32 -ctv f32, split                          | delta-net       | split   | -ctk f32 -ctv f32                  |
      | delta-net, -ctk f32 -ctv f32, unified                        | delta-net       | unified | -ctk f32 -ctv f32                  |
      | delta-net, -ctk bf16 -ctv bf16, split                        | delta-net       | split   | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk bf16 -ctv bf16, unified                      | delta-net       | unified | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk q5_1 -ctv q5_1, split                        | delta-net       | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -ctk q5_1 -ctv q5_1, unified                      | delta-net       | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -fa on, split                               | attention-sinks | split   | -fa on                             |
      | attention-sinks, -fa on, unified                             | attention-sinks | unified | -fa on                             |
      | attention-sinks, -fa off, split                              | attention-sinks | split   | -fa off                            |
      | attention-sinks, -fa off, unified                            | attention-sinks | unified | -fa off                            |
      | attention-sinks, -ctk q8_0, split                            | attention-sinks | split   | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0, unified                          | attention-sinks | unified | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split                  | attention-sinks | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, -ctk q8_0 -ctv q8_0, unified                | attention-sinks | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split   | attention-sinks | split   | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, unified | attention-sinks | unified | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split      | attention-sinks | split   | --swa-full --rope-freq-base 500    |
      | attention-sinks, --swa-full --rope-freq-base 500, unified    | attention-sinks | unified | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk q8_0 -fa off, split                    | attention-sinks | split   | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk q8_0 -fa off, unified                  | attention-sinks | unified | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk f32 -ctv f32, split                    | attention-sinks | split   | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk f32 -ctv f32, unified                  | attention-sinks | unified | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk bf16 -ctv bf16, split                  | attention-sinks | split   | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk bf16 -ctv bf16, unified                | attention-sinks | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split                  | attention-sinks | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -ctk q5_1 -ctv q5_1, unified                | attention-sinks | unified | -ctk q5_1 -ctv q5_1 -fa on         |

  Scenario Outline: A prompt comes back from the host cache
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    And a prompt of the tokens "1001-1040"
    And a prompt of the tokens "2001-2040"
    And a prompt of the tokens "1-94"
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | small, -fa on, split                                      | small          | split  | -fa on                             |
      | small, -fa off, split                                     | small          | split  | -fa off                            |
      | small, -ctk q8_0, split                                   | small          | split  | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, split                         | small          | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, split          | small          | split  | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, split             | small          | split  | --swa-full --rope-freq-base 500    |
      | one-layer, -fa on, split                                  | one-layer      | split  | -fa on                             |
      | one-layer, -fa off, split                                 | one-layer      | split  | -fa off                            |
      | one-layer, -ctk q8_0, split                               | one-layer      | split  | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, split                     | one-layer      | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, split      | one-layer      | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split         | one-layer      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-96, -fa on, split                                | heads-of-96    | split  | -fa on                             |
      | heads-of-96, -fa off, split                               | heads-of-96    | split  | -fa off                            |
      | heads-of-96, -ctk q8_0, split                             | heads-of-96    | split  | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, split                   | heads-of-96    | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, split    | heads-of-96    | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, split       | heads-of-96    | split  | --swa-full --rope-freq-base 500    |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, -ctk q8_0, split                          | sliding-window | split  | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, split                | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                          | model            | layout  | flags                              |
      | small, -fa on, unified                                        | small            | unified | -fa on                             |
      | small, -fa off, unified                                       | small            | unified | -fa off                            |
      | small, -ctk q8_0, unified                                     | small            | unified | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, unified                           | small            | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, unified            | small            | unified | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, unified               | small            | unified | --swa-full --rope-freq-base 500    |
      | small, -ctk q8_0 -fa off, split                               | small            | split   | -ctk q8_0 -fa off                  |
      | small, -ctk q8_0 -fa off, unified                             | small            | unified | -ctk q8_0 -fa off                  |
      | small, -ctk f32 -ctv f32, split                               | small            | split   | -ctk f32 -ctv f32                  |
      | small, -ctk f32 -ctv f32, unified                             | small            | unified | -ctk f32 -ctv f32                  |
      | small, -ctk bf16 -ctv bf16, split                             | small            | split   | -ctk bf16 -ctv bf16                |
      | small, -ctk bf16 -ctv bf16, unified                           | small            | unified | -ctk bf16 -ctv bf16                |
      | small, -ctk q5_1 -ctv q5_1, split                             | small            | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | small, -ctk q5_1 -ctv q5_1, unified                           | small            | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -fa on, unified                                    | one-layer        | unified | -fa on                             |
      | one-layer, -fa off, unified                                   | one-layer        | unified | -fa off                            |
      | one-layer, -ctk q8_0, unified                                 | one-layer        | unified | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, unified                       | one-layer        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, unified        | one-layer        | unified | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, unified           | one-layer        | unified | --swa-full --rope-freq-base 500    |
      | one-layer, -ctk q8_0 -fa off, split                           | one-layer        | split   | -ctk q8_0 -fa off                  |
      | one-layer, -ctk q8_0 -fa off, unified                         | one-layer        | unified | -ctk q8_0 -fa off                  |
      | one-layer, -ctk f32 -ctv f32, split                           | one-layer        | split   | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, unified                         | one-layer        | unified | -ctk f32 -ctv f32                  |
      | one-layer, -ctk bf16 -ctv bf16, split                         | one-layer        | split   | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk bf16 -ctv bf16, unified                       | one-layer        | unified | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk q5_1 -ctv q5_1, split                         | one-layer        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -ctk q5_1 -ctv q5_1, unified                       | one-layer        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -fa on, unified                                  | heads-of-96      | unified | -fa on                             |
      | heads-of-96, -fa off, unified                                 | heads-of-96      | unified | -fa off                            |
      | heads-of-96, -ctk q8_0, unified                               | heads-of-96      | unified | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, unified                     | heads-of-96      | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, unified      | heads-of-96      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, unified         | heads-of-96      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-96, -ctk q8_0 -fa off, split                         | heads-of-96      | split   | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk q8_0 -fa off, unified                       | heads-of-96      | unified | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk f32 -ctv f32, split                         | heads-of-96      | split   | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk f32 -ctv f32, unified                       | heads-of-96      | unified | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk bf16 -ctv bf16, split                       | heads-of-96      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk bf16 -ctv bf16, unified                     | heads-of-96      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk q5_1 -ctv q5_1, split                       | heads-of-96      | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -ctk q5_1 -ctv q5_1, unified                     | heads-of-96      | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -fa on, unified                               | sliding-window   | unified | -fa on                             |
      | sliding-window, -fa off, unified                              | sliding-window   | unified | -fa off                            |
      | sliding-window, -ctk q8_0, unified                            | sliding-window   | unified | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, unified                  | sliding-window   | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, unified   | sliding-window   | unified | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, unified      | sliding-window   | unified | --swa-full --rope-freq-base 500    |
      | sliding-window, -ctk q8_0 -fa off, split                      | sliding-window   | split   | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk q8_0 -fa off, unified                    | sliding-window   | unified | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk f32 -ctv f32, split                      | sliding-window   | split   | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, unified                    | sliding-window   | unified | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk bf16 -ctv bf16, split                    | sliding-window   | split   | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk bf16 -ctv bf16, unified                  | sliding-window   | unified | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk q5_1 -ctv q5_1, split                    | sliding-window   | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -ctk q5_1 -ctv q5_1, unified                  | sliding-window   | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-40, -fa on, split                                    | heads-of-40      | split   | -fa on                             |
      | heads-of-40, -fa on, unified                                  | heads-of-40      | unified | -fa on                             |
      | heads-of-40, -fa off, split                                   | heads-of-40      | split   | -fa off                            |
      | heads-of-40, -fa off, unified                                 | heads-of-40      | unified | -fa off                            |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, split        | heads-of-40      | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, unified      | heads-of-40      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --swa-full --rope-freq-base 500, split           | heads-of-40      | split   | --swa-full --rope-freq-base 500    |
      | heads-of-40, --swa-full --rope-freq-base 500, unified         | heads-of-40      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-40, -ctk f32 -ctv f32, split                         | heads-of-40      | split   | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk f32 -ctv f32, unified                       | heads-of-40      | unified | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk bf16 -ctv bf16, split                       | heads-of-40      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-40, -ctk bf16 -ctv bf16, unified                     | heads-of-40      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -fa on, split                                   | heads-of-256     | split   | -fa on                             |
      | heads-of-256, -fa on, unified                                 | heads-of-256     | unified | -fa on                             |
      | heads-of-256, -fa off, split                                  | heads-of-256     | split   | -fa off                            |
      | heads-of-256, -fa off, unified                                | heads-of-256     | unified | -fa off                            |
      | heads-of-256, -ctk q8_0, split                                | heads-of-256     | split   | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0, unified                              | heads-of-256     | unified | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0 -ctv q8_0, split                      | heads-of-256     | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, -ctk q8_0 -ctv q8_0, unified                    | heads-of-256     | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, split       | heads-of-256     | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, unified     | heads-of-256     | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --swa-full --rope-freq-base 500, split          | heads-of-256     | split   | --swa-full --rope-freq-base 500    |
      | heads-of-256, --swa-full --rope-freq-base 500, unified        | heads-of-256     | unified | --swa-full --rope-freq-base 500    |
      | heads-of-256, -ctk q8_0 -fa off, split                        | heads-of-256     | split   | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk q8_0 -fa off, unified                      | heads-of-256     | unified | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk f32 -ctv f32, split                        | heads-of-256     | split   | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk f32 -ctv f32, unified                      | heads-of-256     | unified | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk bf16 -ctv bf16, split                      | heads-of-256     | split   | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk bf16 -ctv bf16, unified                    | heads-of-256     | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk q5_1 -ctv q5_1, split                      | heads-of-256     | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-256, -ctk q5_1 -ctv q5_1, unified                    | heads-of-256     | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -fa on, split                                         | hybrid           | split   | -fa on                             |
      | hybrid, -fa on, unified                                       | hybrid           | unified | -fa on                             |
      | hybrid, -fa off, split                                        | hybrid           | split   | -fa off                            |
      | hybrid, -fa off, unified                                      | hybrid           | unified | -fa off                            |
      | hybrid, -ctk q8_0, split                                      | hybrid           | split   | -ctk q8_0                          |
      | hybrid, -ctk q8_0, unified                                    | hybrid           | unified | -ctk q8_0                          |
      | hybrid, -ctk q8_0 -ctv q8_0, split                            | hybrid           | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, -ctk q8_0 -ctv q8_0, unified                          | hybrid           | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, --rope-scaling yarn --rope-scale 4, split             | hybrid           | split   | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --rope-scaling yarn --rope-scale 4, unified           | hybrid           | unified | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --swa-full --rope-freq-base 500, split                | hybrid           | split   | --swa-full --rope-freq-base 500    |
      | hybrid, --swa-full --rope-freq-base 500, unified              | hybrid           | unified | --swa-full --rope-freq-base 500    |
      | hybrid, -ctk q8_0 -fa off, split                              | hybrid           | split   | -ctk q8_0 -fa off                  |
      | hybrid, -ctk q8_0 -fa off, unified                            | hybrid           | unified | -ctk q8_0 -fa off                  |
      | hybrid, -ctk f32 -ctv f32, split                              | hybrid           | split   | -ctk f32 -ctv f32                  |
      | hybrid, -ctk f32 -ctv f32, unified                            | hybrid           | unified | -ctk f32 -ctv f32                  |
      | hybrid, -ctk bf16 -ctv bf16, split                            | hybrid           | split   | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk bf16 -ctv bf16, unified                          | hybrid           | unified | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk q5_1 -ctv q5_1, split                            | hybrid           | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -ctk q5_1 -ctv q5_1, unified                          | hybrid           | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -fa on, split                                      | delta-net        | split   | -fa on                             |
      | delta-net, -fa on, unified                                    | delta-net        | unified | -fa on                             |
      | delta-net, -fa off, split                                     | delta-net        | split   | -fa off                            |
      | delta-net, -fa off, unified                                   | delta-net        | unified | -fa off                            |
      | delta-net, -ctk q8_0, split                                   | delta-net        | split   | -ctk q8_0                          |
      | delta-net, -ctk q8_0, unified                                 | delta-net        | unified | -ctk q8_0                          |
      | delta-net, -ctk q8_0 -ctv q8_0, split                         | delta-net        | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, -ctk q8_0 -ctv q8_0, unified                       | delta-net        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, --rope-scaling yarn --rope-scale 4, split          | delta-net        | split   | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --rope-scaling yarn --rope-scale 4, unified        | delta-net        | unified | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --swa-full --rope-freq-base 500, split             | delta-net        | split   | --swa-full --rope-freq-base 500    |
      | delta-net, --swa-full --rope-freq-base 500, unified           | delta-net        | unified | --swa-full --rope-freq-base 500    |
      | delta-net, -ctk q8_0 -fa off, split                           | delta-net        | split   | -ctk q8_0 -fa off                  |
      | delta-net, -ctk q8_0 -fa off, unified                         | delta-net        | unified | -ctk q8_0 -fa off                  |
      | delta-net, -ctk f32 -ctv f32, split                           | delta-net        | split   | -ctk f32 -ctv f32                  |
      | delta-net, -ctk f32 -ctv f32, unified                         | delta-net        | unified | -ctk f32 -ctv f32                  |
      | delta-net, -ctk bf16 -ctv bf16, split                         | delta-net        | split   | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk bf16 -ctv bf16, unified                       | delta-net        | unified | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk q5_1 -ctv q5_1, split                         | delta-net        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -ctk q5_1 -ctv q5_1, unified                       | delta-net        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | latent-attention, -fa on, split                               | latent-attention | split   | -fa on                             |
      | latent-attention, -fa on, unified                             | latent-attention | unified | -fa on                             |
      | latent-attention, -fa off, split                              | latent-attention | split   | -fa off                            |
      | latent-attention, -fa off, unified                            | latent-attention | unified | -fa off                            |
      | latent-attention, --rope-scaling yarn --rope-scale 4, split   | latent-attention | split   | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --rope-scaling yarn --rope-scale 4, unified | latent-attention | unified | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --swa-full --rope-freq-base 500, split      | latent-attention | split   | --swa-full --rope-freq-base 500    |
      | latent-attention, --swa-full --rope-freq-base 500, unified    | latent-attention | unified | --swa-full --rope-freq-base 500    |
      | latent-attention, -ctk f32 -ctv f32, split                    | latent-attention | split   | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk f32 -ctv f32, unified                  | latent-attention | unified | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk bf16 -ctv bf16, split                  | latent-attention | split   | -ctk bf16 -ctv bf16                |
      | latent-attention, -ctk bf16 -ctv bf16, unified                | latent-attention | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -fa on, split                                | attention-sinks  | split   | -fa on                             |
      | attention-sinks, -fa on, unified                              | attention-sinks  | unified | -fa on                             |
      | attention-sinks, -fa off, split                               | attention-sinks  | split   | -fa off                            |
      | attention-sinks, -fa off, unified                             | attention-sinks  | unified | -fa off                            |
      | attention-sinks, -ctk q8_0, split                             | attention-sinks  | split   | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0, unified                           | attention-sinks  | unified | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split                   | attention-sinks  | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, -ctk q8_0 -ctv q8_0, unified                 | attention-sinks  | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split    | attention-sinks  | split   | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, unified  | attention-sinks  | unified | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split       | attention-sinks  | split   | --swa-full --rope-freq-base 500    |
      | attention-sinks, --swa-full --rope-freq-base 500, unified     | attention-sinks  | unified | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk q8_0 -fa off, split                     | attention-sinks  | split   | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk q8_0 -fa off, unified                   | attention-sinks  | unified | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk f32 -ctv f32, split                     | attention-sinks  | split   | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk f32 -ctv f32, unified                   | attention-sinks  | unified | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk bf16 -ctv bf16, split                   | attention-sinks  | split   | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk bf16 -ctv bf16, unified                 | attention-sinks  | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split                   | attention-sinks  | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -ctk q5_1 -ctv q5_1, unified                 | attention-sinks  | unified | -ctk q5_1 -ctv q5_1 -fa on         |

  Scenario Outline: A prompt from the host cache is rewound
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a prompt of the tokens "1-90"
    And it has {"id_slot": 1, "n_predict": 1}
    And a prompt of the tokens "1001-1040"
    And a prompt of the tokens "2001-2040"
    And a prompt of the tokens "1-70"
    When the requests are sent one after another
    Then a used slot was taken
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, -ctk q8_0, split                          | sliding-window | split  | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, split                | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                         | model           | layout  | flags                              |
      | sliding-window, -fa on, unified                              | sliding-window  | unified | -fa on                             |
      | sliding-window, -fa off, unified                             | sliding-window  | unified | -fa off                            |
      | sliding-window, -ctk q8_0, unified                           | sliding-window  | unified | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, unified                 | sliding-window  | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, unified  | sliding-window  | unified | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, unified     | sliding-window  | unified | --swa-full --rope-freq-base 500    |
      | sliding-window, -ctk q8_0 -fa off, split                     | sliding-window  | split   | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk q8_0 -fa off, unified                   | sliding-window  | unified | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk f32 -ctv f32, split                     | sliding-window  | split   | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, unified                   | sliding-window  | unified | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk bf16 -ctv bf16, split                   | sliding-window  | split   | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk bf16 -ctv bf16, unified                 | sliding-window  | unified | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk q5_1 -ctv q5_1, split                   | sliding-window  | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -ctk q5_1 -ctv q5_1, unified                 | sliding-window  | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -fa on, split                                        | hybrid          | split   | -fa on                             |
      | hybrid, -fa on, unified                                      | hybrid          | unified | -fa on                             |
      | hybrid, -fa off, split                                       | hybrid          | split   | -fa off                            |
      | hybrid, -fa off, unified                                     | hybrid          | unified | -fa off                            |
      | hybrid, -ctk q8_0, split                                     | hybrid          | split   | -ctk q8_0                          |
      | hybrid, -ctk q8_0, unified                                   | hybrid          | unified | -ctk q8_0                          |
      | hybrid, -ctk q8_0 -ctv q8_0, split                           | hybrid          | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, -ctk q8_0 -ctv q8_0, unified                         | hybrid          | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, --rope-scaling yarn --rope-scale 4, split            | hybrid          | split   | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --rope-scaling yarn --rope-scale 4, unified          | hybrid          | unified | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --swa-full --rope-freq-base 500, split               | hybrid          | split   | --swa-full --rope-freq-base 500    |
      | hybrid, --swa-full --rope-freq-base 500, unified             | hybrid          | unified | --swa-full --rope-freq-base 500    |
      | hybrid, -ctk q8_0 -fa off, split                             | hybrid          | split   | -ctk q8_0 -fa off                  |
      | hybrid, -ctk q8_0 -fa off, unified                           | hybrid          | unified | -ctk q8_0 -fa off                  |
      | hybrid, -ctk f32 -ctv f32, split                             | hybrid          | split   | -ctk f32 -ctv f32                  |
      | hybrid, -ctk f32 -ctv f32, unified                           | hybrid          | unified | -ctk f32 -ctv f32                  |
      | hybrid, -ctk bf16 -ctv bf16, split                           | hybrid          | split   | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk bf16 -ctv bf16, unified                         | hybrid          | unified | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk q5_1 -ctv q5_1, split                           | hybrid          | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -ctk q5_1 -ctv q5_1, unified                         | hybrid          | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -fa on, split                                     | delta-net       | split   | -fa on                             |
      | delta-net, -fa on, unified                                   | delta-net       | unified | -fa on                             |
      | delta-net, -fa off, split                                    | delta-net       | split   | -fa off                            |
      | delta-net, -fa off, unified                                  | delta-net       | unified | -fa off                            |
      | delta-net, -ctk q8_0, split                                  | delta-net       | split   | -ctk q8_0                          |
      | delta-net, -ctk q8_0, unified                                | delta-net       | unified | -ctk q8_0                          |
      | delta-net, -ctk q8_0 -ctv q8_0, split                        | delta-net       | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, -ctk q8_0 -ctv q8_0, unified                      | delta-net       | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, --rope-scaling yarn --rope-scale 4, split         | delta-net       | split   | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --rope-scaling yarn --rope-scale 4, unified       | delta-net       | unified | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --swa-full --rope-freq-base 500, split            | delta-net       | split   | --swa-full --rope-freq-base 500    |
      | delta-net, --swa-full --rope-freq-base 500, unified          | delta-net       | unified | --swa-full --rope-freq-base 500    |
      | delta-net, -ctk q8_0 -fa off, split                          | delta-net       | split   | -ctk q8_0 -fa off                  |
      | delta-net, -ctk q8_0 -fa off, unified                        | delta-net       | unified | -ctk q8_0 -fa off                  |
      | delta-net, -ctk f32 -ctv f32, split                          | delta-net       | split   | -ctk f32 -ctv f32                  |
      | delta-net, -ctk f32 -ctv f32, unified                        | delta-net       | unified | -ctk f32 -ctv f32                  |
      | delta-net, -ctk bf16 -ctv bf16, split                        | delta-net       | split   | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk bf16 -ctv bf16, unified                      | delta-net       | unified | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk q5_1 -ctv q5_1, split                        | delta-net       | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -ctk q5_1 -ctv q5_1, unified                      | delta-net       | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -fa on, split                               | attention-sinks | split   | -fa on                             |
      | attention-sinks, -fa on, unified                             | attention-sinks | unified | -fa on                             |
      | attention-sinks, -fa off, split                              | attention-sinks | split   | -fa off                            |
      | attention-sinks, -fa off, unified                            | attention-sinks | unified | -fa off                            |
      | attention-sinks, -ctk q8_0, split                            | attention-sinks | split   | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0, unified                          | attention-sinks | unified | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split                  | attention-sinks | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, -ctk q8_0 -ctv q8_0, unified                | attention-sinks | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split   | attention-sinks | split   | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, unified | attention-sinks | unified | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split      | attention-sinks | split   | --swa-full --rope-freq-base 500    |
      | attention-sinks, --swa-full --rope-freq-base 500, unified    | attention-sinks | unified | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk q8_0 -fa off, split                    | attention-sinks | split   | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk q8_0 -fa off, unified                  | attention-sinks | unified | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk f32 -ctv f32, split                    | attention-sinks | split   | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk f32 -ctv f32, unified                  | attention-sinks | unified | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk bf16 -ctv bf16, split                  | attention-sinks | split   | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk bf16 -ctv bf16, unified                | attention-sinks | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split                  | attention-sinks | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -ctk q5_1 -ctv q5_1, unified                | attention-sinks | unified | -ctk q5_1 -ctv q5_1 -fa on         |

  Scenario Outline: A prompt is copied for a second choice
    Given the generated model "<model>"
    And a <layout> KV cache
    And the server flags "<flags>"
    And a prompt of the tokens "1-90"
    And it has {"n_cmpl": 2}
    And the server supports it
    And a prompt of the tokens "1-80 1001-1004"
    When the requests are sent one after another
    Then a used slot was taken
    And each answer is the same as alone, drift aside

    Examples:
      | case                                                      | model          | layout | flags                              |
      | small, -fa on, split                                      | small          | split  | -fa on                             |
      | small, -fa off, split                                     | small          | split  | -fa off                            |
      | small, -ctk q8_0, split                                   | small          | split  | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, split                         | small          | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, split          | small          | split  | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, split             | small          | split  | --swa-full --rope-freq-base 500    |
      | one-layer, -fa on, split                                  | one-layer      | split  | -fa on                             |
      | one-layer, -fa off, split                                 | one-layer      | split  | -fa off                            |
      | one-layer, -ctk q8_0, split                               | one-layer      | split  | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, split                     | one-layer      | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, split      | one-layer      | split  | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, split         | one-layer      | split  | --swa-full --rope-freq-base 500    |
      | heads-of-96, -fa on, split                                | heads-of-96    | split  | -fa on                             |
      | heads-of-96, -fa off, split                               | heads-of-96    | split  | -fa off                            |
      | heads-of-96, -ctk q8_0, split                             | heads-of-96    | split  | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, split                   | heads-of-96    | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, split    | heads-of-96    | split  | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, split       | heads-of-96    | split  | --swa-full --rope-freq-base 500    |
      | sliding-window, -fa on, split                             | sliding-window | split  | -fa on                             |
      | sliding-window, -fa off, split                            | sliding-window | split  | -fa off                            |
      | sliding-window, -ctk q8_0, split                          | sliding-window | split  | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, split                | sliding-window | split  | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, split | sliding-window | split  | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, split    | sliding-window | split  | --swa-full --rope-freq-base 500    |

    @exhaustive
    Examples:
      | case                                                          | model            | layout  | flags                              |
      | small, -fa on, unified                                        | small            | unified | -fa on                             |
      | small, -fa off, unified                                       | small            | unified | -fa off                            |
      | small, -ctk q8_0, unified                                     | small            | unified | -ctk q8_0                          |
      | small, -ctk q8_0 -ctv q8_0, unified                           | small            | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | small, --rope-scaling yarn --rope-scale 4, unified            | small            | unified | --rope-scaling yarn --rope-scale 4 |
      | small, --swa-full --rope-freq-base 500, unified               | small            | unified | --swa-full --rope-freq-base 500    |
      | small, -ctk q8_0 -fa off, split                               | small            | split   | -ctk q8_0 -fa off                  |
      | small, -ctk q8_0 -fa off, unified                             | small            | unified | -ctk q8_0 -fa off                  |
      | small, -ctk f32 -ctv f32, split                               | small            | split   | -ctk f32 -ctv f32                  |
      | small, -ctk f32 -ctv f32, unified                             | small            | unified | -ctk f32 -ctv f32                  |
      | small, -ctk bf16 -ctv bf16, split                             | small            | split   | -ctk bf16 -ctv bf16                |
      | small, -ctk bf16 -ctv bf16, unified                           | small            | unified | -ctk bf16 -ctv bf16                |
      | small, -ctk q5_1 -ctv q5_1, split                             | small            | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | small, -ctk q5_1 -ctv q5_1, unified                           | small            | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -fa on, unified                                    | one-layer        | unified | -fa on                             |
      | one-layer, -fa off, unified                                   | one-layer        | unified | -fa off                            |
      | one-layer, -ctk q8_0, unified                                 | one-layer        | unified | -ctk q8_0                          |
      | one-layer, -ctk q8_0 -ctv q8_0, unified                       | one-layer        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | one-layer, --rope-scaling yarn --rope-scale 4, unified        | one-layer        | unified | --rope-scaling yarn --rope-scale 4 |
      | one-layer, --swa-full --rope-freq-base 500, unified           | one-layer        | unified | --swa-full --rope-freq-base 500    |
      | one-layer, -ctk q8_0 -fa off, split                           | one-layer        | split   | -ctk q8_0 -fa off                  |
      | one-layer, -ctk q8_0 -fa off, unified                         | one-layer        | unified | -ctk q8_0 -fa off                  |
      | one-layer, -ctk f32 -ctv f32, split                           | one-layer        | split   | -ctk f32 -ctv f32                  |
      | one-layer, -ctk f32 -ctv f32, unified                         | one-layer        | unified | -ctk f32 -ctv f32                  |
      | one-layer, -ctk bf16 -ctv bf16, split                         | one-layer        | split   | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk bf16 -ctv bf16, unified                       | one-layer        | unified | -ctk bf16 -ctv bf16                |
      | one-layer, -ctk q5_1 -ctv q5_1, split                         | one-layer        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | one-layer, -ctk q5_1 -ctv q5_1, unified                       | one-layer        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -fa on, unified                                  | heads-of-96      | unified | -fa on                             |
      | heads-of-96, -fa off, unified                                 | heads-of-96      | unified | -fa off                            |
      | heads-of-96, -ctk q8_0, unified                               | heads-of-96      | unified | -ctk q8_0                          |
      | heads-of-96, -ctk q8_0 -ctv q8_0, unified                     | heads-of-96      | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-96, --rope-scaling yarn --rope-scale 4, unified      | heads-of-96      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-96, --swa-full --rope-freq-base 500, unified         | heads-of-96      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-96, -ctk q8_0 -fa off, split                         | heads-of-96      | split   | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk q8_0 -fa off, unified                       | heads-of-96      | unified | -ctk q8_0 -fa off                  |
      | heads-of-96, -ctk f32 -ctv f32, split                         | heads-of-96      | split   | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk f32 -ctv f32, unified                       | heads-of-96      | unified | -ctk f32 -ctv f32                  |
      | heads-of-96, -ctk bf16 -ctv bf16, split                       | heads-of-96      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk bf16 -ctv bf16, unified                     | heads-of-96      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-96, -ctk q5_1 -ctv q5_1, split                       | heads-of-96      | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-96, -ctk q5_1 -ctv q5_1, unified                     | heads-of-96      | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -fa on, unified                               | sliding-window   | unified | -fa on                             |
      | sliding-window, -fa off, unified                              | sliding-window   | unified | -fa off                            |
      | sliding-window, -ctk q8_0, unified                            | sliding-window   | unified | -ctk q8_0                          |
      | sliding-window, -ctk q8_0 -ctv q8_0, unified                  | sliding-window   | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | sliding-window, --rope-scaling yarn --rope-scale 4, unified   | sliding-window   | unified | --rope-scaling yarn --rope-scale 4 |
      | sliding-window, --swa-full --rope-freq-base 500, unified      | sliding-window   | unified | --swa-full --rope-freq-base 500    |
      | sliding-window, -ctk q8_0 -fa off, split                      | sliding-window   | split   | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk q8_0 -fa off, unified                    | sliding-window   | unified | -ctk q8_0 -fa off                  |
      | sliding-window, -ctk f32 -ctv f32, split                      | sliding-window   | split   | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk f32 -ctv f32, unified                    | sliding-window   | unified | -ctk f32 -ctv f32                  |
      | sliding-window, -ctk bf16 -ctv bf16, split                    | sliding-window   | split   | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk bf16 -ctv bf16, unified                  | sliding-window   | unified | -ctk bf16 -ctv bf16                |
      | sliding-window, -ctk q5_1 -ctv q5_1, split                    | sliding-window   | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | sliding-window, -ctk q5_1 -ctv q5_1, unified                  | sliding-window   | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-40, -fa on, split                                    | heads-of-40      | split   | -fa on                             |
      | heads-of-40, -fa on, unified                                  | heads-of-40      | unified | -fa on                             |
      | heads-of-40, -fa off, split                                   | heads-of-40      | split   | -fa off                            |
      | heads-of-40, -fa off, unified                                 | heads-of-40      | unified | -fa off                            |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, split        | heads-of-40      | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --rope-scaling yarn --rope-scale 4, unified      | heads-of-40      | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-40, --swa-full --rope-freq-base 500, split           | heads-of-40      | split   | --swa-full --rope-freq-base 500    |
      | heads-of-40, --swa-full --rope-freq-base 500, unified         | heads-of-40      | unified | --swa-full --rope-freq-base 500    |
      | heads-of-40, -ctk f32 -ctv f32, split                         | heads-of-40      | split   | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk f32 -ctv f32, unified                       | heads-of-40      | unified | -ctk f32 -ctv f32                  |
      | heads-of-40, -ctk bf16 -ctv bf16, split                       | heads-of-40      | split   | -ctk bf16 -ctv bf16                |
      | heads-of-40, -ctk bf16 -ctv bf16, unified                     | heads-of-40      | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -fa on, split                                   | heads-of-256     | split   | -fa on                             |
      | heads-of-256, -fa on, unified                                 | heads-of-256     | unified | -fa on                             |
      | heads-of-256, -fa off, split                                  | heads-of-256     | split   | -fa off                            |
      | heads-of-256, -fa off, unified                                | heads-of-256     | unified | -fa off                            |
      | heads-of-256, -ctk q8_0, split                                | heads-of-256     | split   | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0, unified                              | heads-of-256     | unified | -ctk q8_0                          |
      | heads-of-256, -ctk q8_0 -ctv q8_0, split                      | heads-of-256     | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, -ctk q8_0 -ctv q8_0, unified                    | heads-of-256     | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, split       | heads-of-256     | split   | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --rope-scaling yarn --rope-scale 4, unified     | heads-of-256     | unified | --rope-scaling yarn --rope-scale 4 |
      | heads-of-256, --swa-full --rope-freq-base 500, split          | heads-of-256     | split   | --swa-full --rope-freq-base 500    |
      | heads-of-256, --swa-full --rope-freq-base 500, unified        | heads-of-256     | unified | --swa-full --rope-freq-base 500    |
      | heads-of-256, -ctk q8_0 -fa off, split                        | heads-of-256     | split   | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk q8_0 -fa off, unified                      | heads-of-256     | unified | -ctk q8_0 -fa off                  |
      | heads-of-256, -ctk f32 -ctv f32, split                        | heads-of-256     | split   | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk f32 -ctv f32, unified                      | heads-of-256     | unified | -ctk f32 -ctv f32                  |
      | heads-of-256, -ctk bf16 -ctv bf16, split                      | heads-of-256     | split   | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk bf16 -ctv bf16, unified                    | heads-of-256     | unified | -ctk bf16 -ctv bf16                |
      | heads-of-256, -ctk q5_1 -ctv q5_1, split                      | heads-of-256     | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | heads-of-256, -ctk q5_1 -ctv q5_1, unified                    | heads-of-256     | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -fa on, split                                         | hybrid           | split   | -fa on                             |
      | hybrid, -fa on, unified                                       | hybrid           | unified | -fa on                             |
      | hybrid, -fa off, split                                        | hybrid           | split   | -fa off                            |
      | hybrid, -fa off, unified                                      | hybrid           | unified | -fa off                            |
      | hybrid, -ctk q8_0, split                                      | hybrid           | split   | -ctk q8_0                          |
      | hybrid, -ctk q8_0, unified                                    | hybrid           | unified | -ctk q8_0                          |
      | hybrid, -ctk q8_0 -ctv q8_0, split                            | hybrid           | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, -ctk q8_0 -ctv q8_0, unified                          | hybrid           | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | hybrid, --rope-scaling yarn --rope-scale 4, split             | hybrid           | split   | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --rope-scaling yarn --rope-scale 4, unified           | hybrid           | unified | --rope-scaling yarn --rope-scale 4 |
      | hybrid, --swa-full --rope-freq-base 500, split                | hybrid           | split   | --swa-full --rope-freq-base 500    |
      | hybrid, --swa-full --rope-freq-base 500, unified              | hybrid           | unified | --swa-full --rope-freq-base 500    |
      | hybrid, -ctk q8_0 -fa off, split                              | hybrid           | split   | -ctk q8_0 -fa off                  |
      | hybrid, -ctk q8_0 -fa off, unified                            | hybrid           | unified | -ctk q8_0 -fa off                  |
      | hybrid, -ctk f32 -ctv f32, split                              | hybrid           | split   | -ctk f32 -ctv f32                  |
      | hybrid, -ctk f32 -ctv f32, unified                            | hybrid           | unified | -ctk f32 -ctv f32                  |
      | hybrid, -ctk bf16 -ctv bf16, split                            | hybrid           | split   | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk bf16 -ctv bf16, unified                          | hybrid           | unified | -ctk bf16 -ctv bf16                |
      | hybrid, -ctk q5_1 -ctv q5_1, split                            | hybrid           | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | hybrid, -ctk q5_1 -ctv q5_1, unified                          | hybrid           | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -fa on, split                                      | delta-net        | split   | -fa on                             |
      | delta-net, -fa on, unified                                    | delta-net        | unified | -fa on                             |
      | delta-net, -fa off, split                                     | delta-net        | split   | -fa off                            |
      | delta-net, -fa off, unified                                   | delta-net        | unified | -fa off                            |
      | delta-net, -ctk q8_0, split                                   | delta-net        | split   | -ctk q8_0                          |
      | delta-net, -ctk q8_0, unified                                 | delta-net        | unified | -ctk q8_0                          |
      | delta-net, -ctk q8_0 -ctv q8_0, split                         | delta-net        | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, -ctk q8_0 -ctv q8_0, unified                       | delta-net        | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | delta-net, --rope-scaling yarn --rope-scale 4, split          | delta-net        | split   | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --rope-scaling yarn --rope-scale 4, unified        | delta-net        | unified | --rope-scaling yarn --rope-scale 4 |
      | delta-net, --swa-full --rope-freq-base 500, split             | delta-net        | split   | --swa-full --rope-freq-base 500    |
      | delta-net, --swa-full --rope-freq-base 500, unified           | delta-net        | unified | --swa-full --rope-freq-base 500    |
      | delta-net, -ctk q8_0 -fa off, split                           | delta-net        | split   | -ctk q8_0 -fa off                  |
      | delta-net, -ctk q8_0 -fa off, unified                         | delta-net        | unified | -ctk q8_0 -fa off                  |
      | delta-net, -ctk f32 -ctv f32, split                           | delta-net        | split   | -ctk f32 -ctv f32                  |
      | delta-net, -ctk f32 -ctv f32, unified                         | delta-net        | unified | -ctk f32 -ctv f32                  |
      | delta-net, -ctk bf16 -ctv bf16, split                         | delta-net        | split   | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk bf16 -ctv bf16, unified                       | delta-net        | unified | -ctk bf16 -ctv bf16                |
      | delta-net, -ctk q5_1 -ctv q5_1, split                         | delta-net        | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | delta-net, -ctk q5_1 -ctv q5_1, unified                       | delta-net        | unified | -ctk q5_1 -ctv q5_1 -fa on         |
      | latent-attention, -fa on, split                               | latent-attention | split   | -fa on                             |
      | latent-attention, -fa on, unified                             | latent-attention | unified | -fa on                             |
      | latent-attention, -fa off, split                              | latent-attention | split   | -fa off                            |
      | latent-attention, -fa off, unified                            | latent-attention | unified | -fa off                            |
      | latent-attention, --rope-scaling yarn --rope-scale 4, split   | latent-attention | split   | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --rope-scaling yarn --rope-scale 4, unified | latent-attention | unified | --rope-scaling yarn --rope-scale 4 |
      | latent-attention, --swa-full --rope-freq-base 500, split      | latent-attention | split   | --swa-full --rope-freq-base 500    |
      | latent-attention, --swa-full --rope-freq-base 500, unified    | latent-attention | unified | --swa-full --rope-freq-base 500    |
      | latent-attention, -ctk f32 -ctv f32, split                    | latent-attention | split   | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk f32 -ctv f32, unified                  | latent-attention | unified | -ctk f32 -ctv f32                  |
      | latent-attention, -ctk bf16 -ctv bf16, split                  | latent-attention | split   | -ctk bf16 -ctv bf16                |
      | latent-attention, -ctk bf16 -ctv bf16, unified                | latent-attention | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -fa on, split                                | attention-sinks  | split   | -fa on                             |
      | attention-sinks, -fa on, unified                              | attention-sinks  | unified | -fa on                             |
      | attention-sinks, -fa off, split                               | attention-sinks  | split   | -fa off                            |
      | attention-sinks, -fa off, unified                             | attention-sinks  | unified | -fa off                            |
      | attention-sinks, -ctk q8_0, split                             | attention-sinks  | split   | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0, unified                           | attention-sinks  | unified | -ctk q8_0                          |
      | attention-sinks, -ctk q8_0 -ctv q8_0, split                   | attention-sinks  | split   | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, -ctk q8_0 -ctv q8_0, unified                 | attention-sinks  | unified | -ctk q8_0 -ctv q8_0 -fa on         |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, split    | attention-sinks  | split   | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --rope-scaling yarn --rope-scale 4, unified  | attention-sinks  | unified | --rope-scaling yarn --rope-scale 4 |
      | attention-sinks, --swa-full --rope-freq-base 500, split       | attention-sinks  | split   | --swa-full --rope-freq-base 500    |
      | attention-sinks, --swa-full --rope-freq-base 500, unified     | attention-sinks  | unified | --swa-full --rope-freq-base 500    |
      | attention-sinks, -ctk q8_0 -fa off, split                     | attention-sinks  | split   | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk q8_0 -fa off, unified                   | attention-sinks  | unified | -ctk q8_0 -fa off                  |
      | attention-sinks, -ctk f32 -ctv f32, split                     | attention-sinks  | split   | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk f32 -ctv f32, unified                   | attention-sinks  | unified | -ctk f32 -ctv f32                  |
      | attention-sinks, -ctk bf16 -ctv bf16, split                   | attention-sinks  | split   | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk bf16 -ctv bf16, unified                 | attention-sinks  | unified | -ctk bf16 -ctv bf16                |
      | attention-sinks, -ctk q5_1 -ctv q5_1, split                   | attention-sinks  | split   | -ctk q5_1 -ctv q5_1 -fa on         |
      | attention-sinks, -ctk q5_1 -ctv q5_1, unified                 | attention-sinks  | unified | -ctk q5_1 -ctv q5_1 -fa on         |
