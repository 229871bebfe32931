# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @running-out @kv @disruptive
Feature: Running out of room changes no answer

  Each kind of memory and each drafter meets each way of running out. The exhaustive rows pair the two.

  Background:
    Given flags may go by their former names
    And 0 temperature
    And 12 max tokens to predict
    And the prompt cache is on
    And context shift is off
    And a time limit of 10 seconds

  Scenario Outline: A slot runs full
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 256 KV cache size
    And a prompt of the tokens "1-240"
    And it has {"n_predict": 40}
    And it is a neighbour
    And a prompt of the tokens "1-230 1001-1004"
    When the requests are sent one after another
    Then the context ran full
    And each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A shared cache runs full
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 2 slots
    And a unified KV cache
    And 256 KV cache size
    And a prompt of the tokens "1001-1130 1-30 1-10"
    And it has {"grammar": "root ::= <[439]> <[434]> <[453]> <[340]>", "n_predict": 60}
    And the server supports it
    And a prompt of the tokens "2001-2030 1-30 1-10"
    And it has {"grammar": "root ::= <[439]> <[434]> <[453]> <[340]>", "n_predict": 60}
    When the requests start together
    Then each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: The host cache runs full
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And the server flags "--cache-ram 1"
    And a prompt of the tokens "1-400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1001-1400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "2001-2400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "3001-3400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "4001-4400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "5001-5400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "6001-6400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "7001-7400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "8001-8400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "9001-9400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "10001-10400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "11001-11400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "12001-12400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "13001-13400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "14001-14400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "15001-15400"
    And it has {"n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "14001-14402"
    When the requests are sent one after another
    Then the cache was hit
    And each answer is the same as on a plain server, drift aside
    And the set-up took part
    Given a prompt of the tokens "1-402"
    When the request is sent
    Then each answer is the same as on a plain server, drift aside
    And the cache was missed

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A full context shifts
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 256 KV cache size
    And context shift is on
    And a prompt of the tokens "1-240"
    And it has {"n_predict": 40, "n_keep": 8}
    And it only prepares the server
    And a prompt of the tokens "1001-1200"
    When the requests are sent one after another
    Then the context was shifted
    And each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                        | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts            | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts   | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts        | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts           | hybrid           | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts  | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model        | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | small, ngram-simple         | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k          | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v        | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod            | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A long prompt is read beside a short one that is kept
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 2 slots
    And a unified KV cache
    And 32 as batch size
    And 32 as micro-batch size
    And the server flags "--cache-ram 0"
    And a prompt of the tokens "1-80"
    And it has {"id_slot": 0, "n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1001-1700"
    And it has {"id_slot": 1, "n_predict": 1}
    And it only prepares the server
    And a prompt of the tokens "1-200"
    And it has {"id_slot": 0, "n_predict": 24}
    When the requests are sent one after another
    Then each request reuses at least 60 tokens
    And each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A long prompt is read beside a short answer
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 2 slots
    And a unified KV cache
    And 32 as batch size
    And 32 as micro-batch size
    And a prompt of the tokens "1-20 1-10"
    And it has {"id_slot": 0, "n_predict": 40}
    And a prompt of the tokens "1001-1700"
    And it has {"id_slot": 1}
    When the requests start together
    Then each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A short prompt waits behind a long one
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And 2 slots
    And a unified KV cache
    And 32 as batch size
    And 32 as micro-batch size
    And a prompt of the tokens "1001-1700"
    And it has {"id_slot": 0}
    And a prompt of the tokens "1-20 1-10"
    And it has {"id_slot": 1, "n_predict": 40}
    When the requests start together
    Then each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

  Scenario Outline: A shorter prompt follows a longer
    Given the generated model "<model>"
    And <drafts>
    And the server flags "<flags>"
    And a prompt of the tokens "1-500"
    And a prompt of the tokens "1001-1200"
    And a prompt of the tokens "1001-1100"
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And the set-up took part

    Examples:
      | case                           | model            | drafts                                             | flags                                                                                                                 |
      | small, no drafts               | small            | no speculation                                     |                                                                                                                       |
      | sliding-window, no drafts      | sliding-window   | no speculation                                     |                                                                                                                       |
      | recurrent, no drafts           | recurrent        | no speculation                                     |                                                                                                                       |
      | hybrid, no drafts              | hybrid           | no speculation                                     |                                                                                                                       |
      | delta-net, no drafts           | delta-net        | no speculation                                     |                                                                                                                       |
      | attention-sinks, no drafts     | attention-sinks  | no speculation                                     |                                                                                                                       |
      | latent-attention, no drafts    | latent-attention | no speculation                                     |                                                                                                                       |
      | small, a draft model           | small            | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net-mtp, a drafting head | delta-net-mtp    | "draft-mtp" speculation drafts up to 3 tokens      |                                                                                                                       |
      | small, ngram-simple            | small            | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | small, ngram-map-k             | small            | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | small, ngram-map-k4v           | small            | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | small, ngram-mod               | small            | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |

    @exhaustive
    Examples:
      | case                            | model            | drafts                                             | flags                                                                                                                 |
      | sliding-window, a draft model   | sliding-window   | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | sliding-window, ngram-simple    | sliding-window   | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | sliding-window, ngram-map-k     | sliding-window   | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | sliding-window, ngram-map-k4v   | sliding-window   | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | sliding-window, ngram-mod       | sliding-window   | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | recurrent, a draft model        | recurrent        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | recurrent, ngram-simple         | recurrent        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | recurrent, ngram-map-k          | recurrent        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | recurrent, ngram-map-k4v        | recurrent        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | recurrent, ngram-mod            | recurrent        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | hybrid, a draft model           | hybrid           | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | hybrid, ngram-simple            | hybrid           | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | hybrid, ngram-map-k             | hybrid           | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | hybrid, ngram-map-k4v           | hybrid           | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | hybrid, ngram-mod               | hybrid           | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | delta-net, a draft model        | delta-net        | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | delta-net, ngram-simple         | delta-net        | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | delta-net, ngram-map-k          | delta-net        | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | delta-net, ngram-map-k4v        | delta-net        | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | delta-net, ngram-mod            | delta-net        | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | attention-sinks, a draft model  | attention-sinks  | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | attention-sinks, ngram-simple   | attention-sinks  | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | attention-sinks, ngram-map-k    | attention-sinks  | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | attention-sinks, ngram-map-k4v  | attention-sinks  | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | attention-sinks, ngram-mod      | attention-sinks  | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
      | latent-attention, a draft model | latent-attention | the model drafts up to 16 tokens for itself        |                                                                                                                       |
      | latent-attention, ngram-simple  | latent-attention | "ngram-simple" speculation drafts up to 16 tokens  | --spec-ngram-simple-size-n 1 --spec-ngram-simple-size-m 16                                                            |
      | latent-attention, ngram-map-k   | latent-attention | "ngram-map-k" speculation drafts up to 16 tokens   | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16                                                              |
      | latent-attention, ngram-map-k4v | latent-attention | "ngram-map-k4v" speculation drafts up to 16 tokens | --spec-ngram-map-k-size-n 1 --spec-ngram-map-k-size-m 16 --spec-ngram-map-k4v-size-n 1 --spec-ngram-map-k4v-size-m 16 |
      | latent-attention, ngram-mod     | latent-attention | "ngram-mod" speculation drafts up to 16 tokens     | --spec-ngram-mod-n-match 1 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 16                                         |
