@conversations @kv @chat
Feature: A conversation is answered as a fresh server would answer it

  Each turn holds the server's own last answer. Where its memory cannot be wound back, a server may compute it anew.

  Background:
    Given the prompt cache is on
    And 0 temperature
    And 8 max tokens to predict
    And 32 as batch size
    And a time limit of 10 seconds

  Scenario Outline: A conversation grows, and its last answer is asked for again
    Given the generated model "<model>"
    And a chat message "The lighthouse keeper counted the ships twice, and got two different numbers. He wrote both in the log, and went to bed. Tell me what he found in the morning."
    And it only prepares the server
    When the request is sent
    Given the conversation goes on with "And then?"
    And it only prepares the server
    When the request is sent
    Given the conversation goes on with "Go on, and leave nothing out."
    When the request is sent
    Given the same request again
    When the request is sent
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | model            |
      | default          |
      | sliding-window   |
      | recurrent        |
      | hybrid           |
      | delta-net        |
      | latent-attention |
      | attention-sinks  |

  Scenario Outline: A conversation is edited, and goes on from the edit
    Given the generated model "<model>"
    And a chat message "The lighthouse keeper counted the ships twice, and got two different numbers. He wrote both in the log, and went to bed. Tell me what he found in the morning."
    And it only prepares the server
    When the request is sent
    Given the conversation goes on with "Was it a ship that he had missed, or one that he had counted twice over?"
    And it only prepares the server
    When the request is sent
    Given the conversation has its last message changed to "Was it a ship that he had missed, or a whale?"
    When the request is sent
    Given the conversation goes on with "And then?"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | model            |
      | default          |
      | sliding-window   |
      | recurrent        |
      | hybrid           |
      | delta-net        |
      | latent-attention |
      | attention-sinks  |

  Scenario: A sliding window that is kept whole can be edited anywhere
    Given the generated model "sliding-window"
    And the server flags "--swa-full"
    And a prompt of the tokens "1-300"
    And it only prepares the server
    And a prompt of the tokens "1-100 901-905"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

  Scenario Outline: Two conversations take turns on one slot
    Given the generated model "<model>"
    And a chat message "The lighthouse keeper counted the ships twice, and got two different numbers. He wrote both in the log, and went to bed. Tell me what he found in the morning."
    And it begins the conversation "A"
    And it only prepares the server
    And a chat message "List the things to pack for a winter crossing of the northern mountains, with rope and salt first, and say what each is for."
    And it begins the conversation "B"
    And it only prepares the server
    When the requests are sent one after another
    Given the conversation "A" goes on with "And then?"
    And the conversation "B" goes on with "And then?"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | model            |
      | default          |
      | sliding-window   |
      | recurrent        |
      | hybrid           |
      | delta-net        |
      | latent-attention |
      | attention-sinks  |

  Scenario Outline: Two conversations go on side by side
    Given 2 slots
    And <setting>
    And a chat message "The lighthouse keeper counted the ships twice, and got two different numbers. He wrote both in the log, and went to bed. Tell me what he found in the morning."
    And it begins the conversation "A"
    And it only prepares the server
    And a chat message "List the things to pack for a winter crossing."
    And it begins the conversation "B"
    And it only prepares the server
    When the requests start together
    Given the conversation "B" goes on with "And then?"
    And the conversation "A" goes on with "And then?"
    When the requests start together
    Then each answer is the same as alone, drift aside
    And the cache was hit
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case       | setting            |
      | split KV   | a split KV cache   |
      | unified KV | a unified KV cache |

  Scenario Outline: A conversation with thoughts in it goes on
    Given the generated model "thinker"
    And 20 max tokens to predict
    And a chat message "Is it sunny?"
    And it goes to "<route>"
    And the server can find its thought
    When the request is sent
    Given the conversation goes on with "And tomorrow?"
    When the request is sent
    Then each answer is the same as alone, drift aside
    And every thought contains "Let me look outside."
    And the cache was in use

    Examples:
      | case      | route                |
      | chat      | /v1/chat/completions |
      | messages  | /v1/messages         |
      | responses | /v1/responses        |

  Scenario Outline: What an abandoned branch held does not come back
    Given the generated model "<model>"
    And 2048 as batch size
    And a prompt of the tokens "1-700"
    And it only prepares the server
    And a prompt of the tokens "1-400 1001-2200"
    And it only prepares the server
    And a prompt of the tokens "1-400 1001-1200 3001-3010"
    And a prompt of the tokens "1-400 1001-1400 3001-3010"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | model           |
      | sliding-window  |
      | hybrid          |
      | delta-net       |
      | attention-sinks |
