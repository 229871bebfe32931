# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @work @kv
Feature: The server does no work twice

  A prompt is computed only where it is new, and a drafter serves every request. The counts are those of the reply.

  Background:
    Given flags may go by their former names
    And 0 temperature
    And 4 max tokens to predict
    And the prompt cache is on

  Scenario Outline: A prompt that goes on is reused after nothing
    Given the generated model "<model>"
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a request in another slot
    Given the generated model "<model>"
    And 2 slots
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a request in another slot of a unified cache
    Given the generated model "<model>"
    And 2 slots
    And a unified KV cache
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a stay in the host cache
    Given the generated model "<model>"
    And the server flags "--cache-ram 64"
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a restore
    Given the generated model "<model>"
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    When the request is sent
    And slot 0 is saved as "first"
    Given a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    When the request is sent
    And slot 0 is restored from "first"
    Given a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a refusal
    Given the generated model "<model>"
    And context shift is off
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-5000"
    And it is a neighbour
    And a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A prompt that goes on is reused after a wave
    Given the generated model "<model>"
    And 3 slots
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    When the requests start together
    Given a prompt of the tokens "1-305"
    When the requests are sent one after another
    Then each request computes at most <most> tokens

    Examples:
      | case             | model            | most |
      | small            | small            | 5    |
      | latent-attention | latent-attention | 5    |
      | sliding-window   | sliding-window   | 100  |
      | recurrent        | recurrent        | 5    |
      | hybrid           | hybrid           | 5    |
      | delta-net        | delta-net        | 5    |
      | attention-sinks  | attention-sinks  | 100  |

  Scenario Outline: A shared prefix is reused, wherever it ends
    Given the generated model "<model>"
    And the server flags "<flags>"
    And a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-300"
    When the requests are sent one after another
    Then each request reuses at least 299 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-300 1001-1001"
    When the requests are sent one after another
    Then each request reuses at least 300 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-299"
    When the requests are sent one after another
    Then each request reuses at least 298 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-296 1001-1006"
    When the requests are sent one after another
    Then each request reuses at least 296 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-266 1001-1008"
    When the requests are sent one after another
    Then each request reuses at least 266 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-180 1001-1500"
    When the requests are sent one after another
    Then each request reuses at least 180 tokens
    Given a prompt of the tokens "1-300"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-150 1001-1010"
    When the requests are sent one after another
    Then each request reuses at least 150 tokens

    Examples:
      | case               | model              | flags      |
      | small              | small              |            |
      | latent-attention   | latent-attention   |            |
      | mixture-of-experts | mixture-of-experts |            |
      | sliding-window     | sliding-window     | --swa-full |

  Scenario Outline: A prompt with a new end starts from a checkpoint after nothing
    Given the generated model "<model>"
    And 16 as batch size
    And the server flags "--ctx-checkpoints 8"
    And a prompt of the tokens "1-300 1001-1002"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-300 2001-2002"
    When the requests are sent one after another
    Then each request computes at most 100 tokens

    Examples:
      | case            | model           |
      | sliding-window  | sliding-window  |
      | recurrent       | recurrent       |
      | hybrid          | hybrid          |
      | delta-net       | delta-net       |
      | attention-sinks | attention-sinks |

  Scenario Outline: A prompt with a new end starts from a checkpoint after a stay in the host cache
    Given the generated model "<model>"
    And 16 as batch size
    And the server flags "--ctx-checkpoints 8"
    And a prompt of the tokens "1-300 1001-1002"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9050"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-300 2001-2002"
    When the requests are sent one after another
    Then each request computes at most 100 tokens

    Examples:
      | case            | model           |
      | sliding-window  | sliding-window  |
      | recurrent       | recurrent       |
      | hybrid          | hybrid          |
      | delta-net       | delta-net       |
      | attention-sinks | attention-sinks |

  Scenario Outline: A drafter that guesses serves every request
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "1-200"
    And it has {"n_predict": 60}
    When the request is sent
    Then each request accepts at least 4 tokens
    And the cache was in use
    Given a prompt of the tokens "1-200"
    And it has {"n_predict": 60}
    When the request is sent
    Then each request accepts at least 4 tokens
    And the cache was in use
    Given a prompt of the tokens "1-150 1001-1004"
    And it has {"n_predict": 60}
    When the request is sent
    Then each request accepts at least 4 tokens
    And the cache was in use
    Given a prompt of the tokens "2001-2020"
    And it has {"n_predict": 60}
    When the request is sent
    Then each request accepts at least 4 tokens
    And the cache was in use
    Given a prompt of the tokens "1-204"
    And it has {"n_predict": 60}
    When the request is sent
    Then each request accepts at least 4 tokens
    And the cache was in use

    Examples:
      | case            | model         | drafts                                        | flags |
      | a draft model   | small         | the model drafts up to 16 tokens for itself   |       |
      | a drafting head | delta-net-mtp | "draft-mtp" speculation drafts up to 3 tokens |       |

  Scenario Outline: A drafter that looks tokens up serves every request
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]> <[335]> <[467]> <[427]> <[368]> <[473]> <[391]> <[308]> <[469]> <[304]> <[460]> <[451]> <[491]> <[492]> <[494]> <[302]> <[349]> <[475]> <[321]> <[305]> <[376]> <[375]> <[308]> <[362]> <[373]> <[328]> <[405]> <[424]> <[382]>", "n_predict": 40}
    When the request is sent
    Then each request accepts at least 16 tokens
    And the cache was in use
    Given a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]> <[335]> <[467]> <[427]> <[368]> <[473]> <[391]> <[308]> <[469]> <[304]> <[460]> <[451]> <[491]> <[492]> <[494]> <[302]> <[349]> <[475]> <[321]> <[305]> <[376]> <[375]> <[308]> <[362]> <[373]> <[328]> <[405]> <[424]> <[382]>", "n_predict": 40}
    When the request is sent
    Then each request accepts at least 16 tokens
    And the cache was in use
    Given a prompt of the tokens "10501-10504 10001-10080 10001-10080 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[446]> <[436]> <[498]> <[300]> <[475]> <[379]> <[377]> <[421]> <[310]> <[376]> <[478]> <[342]> <[330]> <[413]> <[431]> <[474]> <[458]> <[404]> <[427]> <[442]> <[381]> <[419]> <[461]> <[486]> <[377]> <[360]> <[480]> <[379]>", "n_predict": 40}
    When the request is sent
    Then each request accepts at least 16 tokens
    And the cache was in use
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[446]> <[436]> <[498]> <[300]> <[475]> <[379]> <[377]> <[421]> <[310]> <[376]> <[478]> <[342]> <[330]> <[413]> <[431]> <[474]> <[458]> <[404]> <[427]> <[442]> <[381]> <[419]> <[461]> <[486]> <[377]> <[360]> <[480]> <[379]>", "n_predict": 40}
    When the request is sent
    Then each request accepts at least 16 tokens
    And the cache was in use

    Examples:
      | case          | model | drafts                                             | flags                                                                                                                 |
      | ngram-simple  | small | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 4 --spec-ngram-simple-size-m 16                                                            |
      | ngram-map-k   | small | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16                                                              |
      | ngram-map-k4v | small | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 4 --spec-ngram-map-k4v-size-m 16 |
      | ngram-mod     | small | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A drafter that keeps no state drafts as it does alone
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]> <[335]> <[467]> <[427]> <[368]> <[473]> <[391]> <[308]> <[469]> <[304]> <[460]> <[451]> <[491]> <[492]> <[494]> <[302]> <[349]> <[475]> <[321]> <[305]> <[376]> <[375]> <[308]> <[362]> <[373]> <[328]> <[405]> <[424]> <[382]>", "n_predict": 40}
    When the request is sent
    Then each request drafts as many tokens as alone
    And the cache was in use
    Given a prompt of the tokens "501-504 1-80 601-604 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]> <[335]> <[467]> <[427]> <[368]> <[473]> <[391]> <[308]> <[469]> <[304]> <[460]> <[451]> <[491]> <[492]> <[494]> <[302]> <[349]> <[475]> <[321]> <[305]> <[376]> <[375]> <[308]> <[362]> <[373]> <[328]> <[405]> <[424]> <[382]>", "n_predict": 40}
    When the request is sent
    Then each request drafts as many tokens as alone
    And the cache was in use
    Given a prompt of the tokens "10501-10504 10001-10080 10001-10080 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[446]> <[436]> <[498]> <[300]> <[475]> <[379]> <[377]> <[421]> <[310]> <[376]> <[478]> <[342]> <[330]> <[413]> <[431]> <[474]> <[458]> <[404]> <[427]> <[442]> <[381]> <[419]> <[461]> <[486]> <[377]> <[360]> <[480]> <[379]>", "n_predict": 40}
    When the request is sent
    Then each request drafts as many tokens as alone
    And the cache was in use
    Given a prompt of the tokens "10501-10504 10001-10080 10601-10604 10001-10008"
    And it has {"grammar": "root ::= <[330]> <[419]> <[487]> <[475]> <[423]> <[486]> <[415]> <[402]> <[362]> <[489]> <[369]> <[461]> <[446]> <[436]> <[498]> <[300]> <[475]> <[379]> <[377]> <[421]> <[310]> <[376]> <[478]> <[342]> <[330]> <[413]> <[431]> <[474]> <[458]> <[404]> <[427]> <[442]> <[381]> <[419]> <[461]> <[486]> <[377]> <[360]> <[480]> <[379]>", "n_predict": 40}
    When the request is sent
    Then each request drafts as many tokens as alone
    And the cache was in use
    And drafts were made

    Examples:
      | case         | model | drafts                                            | flags                                                      |
      | ngram-simple | small | "ngram-simple" speculation drafts up to 16 tokens | --spec-ngram-simple-size-n 4 --spec-ngram-simple-size-m 16 |

  Scenario Outline: A drafter leaves the cache in use
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "501-504 1-80"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "501-504 1-80 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]>", "n_predict": 40}
    And the server supports it
    When the requests are sent one after another
    Then each request computes 8 tokens
    And drafts were made

    Examples:
      | case                          | model          | drafts                                             | flags                                                                                                                 |
      | a draft model                 | small          | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | a drafting head               | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | ngram-simple                  | small          | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 4 --spec-ngram-simple-size-m 16                                                            |
      | ngram-map-k                   | small          | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16                                                              |
      | ngram-map-k4v                 | small          | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 4 --spec-ngram-map-k4v-size-m 16 |
      | ngram-mod                     | small          | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | a draft model, sliding-window | sliding-window | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | a draft model, hybrid         | hybrid         | the model drafts up to 16 tokens for itself        |                                                                                                                       |

  Scenario Outline: Drafts leave no more in the slot than plain decoding does
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "501-504 1-80 1-8"
    And it has {"grammar": "root ::= <[351]> <[397]> <[439]> <[434]> <[453]> <[340]> <[488]> <[347]> <[457]> <[332]> <[474]> <[346]>", "n_predict": 40}
    And the server supports it
    And a prompt of the tokens "1001-1020 1001-1008"
    And it has {"n_predict": 40, "stop": ["o", "u"]}
    When the requests are sent one after another
    Then each request leaves no more tokens than without speculation
    And drafts were made at least once

    Examples:
      | case            | model         | drafts                                             | flags                                                                                                                 |
      | a draft model   | small         | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | a drafting head | delta-net-mtp | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | ngram-simple    | small         | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 4 --spec-ngram-simple-size-m 16                                                            |
      | ngram-map-k     | small         | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16                                                              |
      | ngram-map-k4v   | small         | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 4 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 4 --spec-ngram-map-k4v-size-m 16 |
      | ngram-mod       | small         | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 4 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
