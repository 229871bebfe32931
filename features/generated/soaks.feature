# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @soak @disruptive
Feature: Under long and varied traffic, the head does what the base did

  A soak has no property of its own. A comparison holds each of its replies against the other build.

  @sampler
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case         | kind     | seed |
      | sampling 1   | sampling | 1    |
      | sampling 5   | sampling | 5    |
      | sampling 18  | sampling | 18   |
      | sampling 23  | sampling | 23   |
      | sampling 33  | sampling | 33   |
      | sampling 35  | sampling | 35   |
      | sampling 40  | sampling | 40   |
      | sampling 41  | sampling | 41   |
      | sampling 48  | sampling | 48   |
      | sampling 56  | sampling | 56   |
      | sampling 57  | sampling | 57   |
      | sampling 69  | sampling | 69   |
      | sampling 76  | sampling | 76   |
      | sampling 86  | sampling | 86   |
      | sampling 104 | sampling | 104  |
      | sampling 105 | sampling | 105  |
      | sampling 110 | sampling | 110  |
      | sampling 111 | sampling | 111  |
      | sampling 118 | sampling | 118  |
      | sampling 121 | sampling | 121  |
      | sampling 128 | sampling | 128  |
      | sampling 129 | sampling | 129  |
      | sampling 131 | sampling | 131  |
      | sampling 134 | sampling | 134  |
      | sampling 136 | sampling | 136  |
      | sampling 138 | sampling | 138  |
      | sampling 148 | sampling | 148  |
      | sampling 150 | sampling | 150  |
      | sampling 152 | sampling | 152  |
      | sampling 153 | sampling | 153  |
      | sampling 159 | sampling | 159  |
      | sampling 163 | sampling | 163  |
      | sampling 165 | sampling | 165  |
      | sampling 170 | sampling | 170  |

  @kv
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case      | kind  | seed |
      | cache 1   | cache | 1    |
      | cache 2   | cache | 2    |
      | cache 3   | cache | 3    |
      | cache 4   | cache | 4    |
      | cache 6   | cache | 6    |
      | cache 7   | cache | 7    |
      | cache 10  | cache | 10   |
      | cache 12  | cache | 12   |
      | cache 13  | cache | 13   |
      | cache 14  | cache | 14   |
      | cache 16  | cache | 16   |
      | cache 18  | cache | 18   |
      | cache 20  | cache | 20   |
      | cache 21  | cache | 21   |
      | cache 26  | cache | 26   |
      | cache 27  | cache | 27   |
      | cache 28  | cache | 28   |
      | cache 30  | cache | 30   |
      | cache 32  | cache | 32   |
      | cache 39  | cache | 39   |
      | cache 40  | cache | 40   |
      | cache 41  | cache | 41   |
      | cache 42  | cache | 42   |
      | cache 43  | cache | 43   |
      | cache 44  | cache | 44   |
      | cache 45  | cache | 45   |
      | cache 47  | cache | 47   |
      | cache 48  | cache | 48   |
      | cache 57  | cache | 57   |
      | cache 58  | cache | 58   |
      | cache 61  | cache | 61   |
      | cache 64  | cache | 64   |
      | cache 65  | cache | 65   |
      | cache 67  | cache | 67   |
      | cache 68  | cache | 68   |
      | cache 71  | cache | 71   |
      | cache 75  | cache | 75   |
      | cache 77  | cache | 77   |
      | cache 81  | cache | 81   |
      | cache 87  | cache | 87   |
      | cache 89  | cache | 89   |
      | cache 90  | cache | 90   |
      | cache 91  | cache | 91   |
      | cache 93  | cache | 93   |
      | cache 94  | cache | 94   |
      | cache 95  | cache | 95   |
      | cache 96  | cache | 96   |
      | cache 98  | cache | 98   |
      | cache 99  | cache | 99   |
      | cache 100 | cache | 100  |
      | cache 101 | cache | 101  |
      | cache 102 | cache | 102  |
      | cache 104 | cache | 104  |
      | cache 106 | cache | 106  |
      | cache 110 | cache | 110  |
      | cache 111 | cache | 111  |
      | cache 112 | cache | 112  |
      | cache 114 | cache | 114  |
      | cache 117 | cache | 117  |
      | cache 118 | cache | 118  |
      | cache 119 | cache | 119  |
      | cache 120 | cache | 120  |
      | cache 124 | cache | 124  |
      | cache 130 | cache | 130  |
      | cache 132 | cache | 132  |
      | cache 133 | cache | 133  |
      | cache 135 | cache | 135  |
      | cache 136 | cache | 136  |
      | cache 137 | cache | 137  |
      | cache 138 | cache | 138  |
      | cache 140 | cache | 140  |
      | cache 142 | cache | 142  |
      | cache 143 | cache | 143  |
      | cache 144 | cache | 144  |
      | cache 152 | cache | 152  |
      | cache 156 | cache | 156  |
      | cache 159 | cache | 159  |
      | cache 161 | cache | 161  |
      | cache 162 | cache | 162  |
      | cache 163 | cache | 163  |
      | cache 164 | cache | 164  |
      | cache 166 | cache | 166  |
      | cache 168 | cache | 168  |

  @scheduler @kv
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case      | kind  | seed |
      | queue 3   | queue | 3    |
      | queue 4   | queue | 4    |
      | queue 7   | queue | 7    |
      | queue 13  | queue | 13   |
      | queue 18  | queue | 18   |
      | queue 19  | queue | 19   |
      | queue 22  | queue | 22   |
      | queue 23  | queue | 23   |
      | queue 38  | queue | 38   |
      | queue 44  | queue | 44   |
      | queue 45  | queue | 45   |
      | queue 46  | queue | 46   |
      | queue 47  | queue | 47   |
      | queue 53  | queue | 53   |
      | queue 54  | queue | 54   |
      | queue 55  | queue | 55   |
      | queue 57  | queue | 57   |
      | queue 60  | queue | 60   |
      | queue 69  | queue | 69   |
      | queue 71  | queue | 71   |
      | queue 75  | queue | 75   |
      | queue 76  | queue | 76   |
      | queue 81  | queue | 81   |
      | queue 85  | queue | 85   |
      | queue 90  | queue | 90   |
      | queue 103 | queue | 103  |
      | queue 106 | queue | 106  |
      | queue 116 | queue | 116  |
      | queue 119 | queue | 119  |
      | queue 121 | queue | 121  |
      | queue 122 | queue | 122  |
      | queue 129 | queue | 129  |
      | queue 134 | queue | 134  |
      | queue 135 | queue | 135  |
      | queue 136 | queue | 136  |
      | queue 144 | queue | 144  |
      | queue 148 | queue | 148  |
      | queue 150 | queue | 150  |
      | queue 151 | queue | 151  |
      | queue 156 | queue | 156  |
      | queue 164 | queue | 164  |
      | queue 166 | queue | 166  |
      | queue 170 | queue | 170  |

  @sampler @kv @scheduler
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case         | kind     | seed |
      | drafting 1   | drafting | 1    |
      | drafting 5   | drafting | 5    |
      | drafting 10  | drafting | 10   |
      | drafting 20  | drafting | 20   |
      | drafting 32  | drafting | 32   |
      | drafting 42  | drafting | 42   |
      | drafting 44  | drafting | 44   |
      | drafting 47  | drafting | 47   |
      | drafting 48  | drafting | 48   |
      | drafting 49  | drafting | 49   |
      | drafting 50  | drafting | 50   |
      | drafting 60  | drafting | 60   |
      | drafting 64  | drafting | 64   |
      | drafting 66  | drafting | 66   |
      | drafting 67  | drafting | 67   |
      | drafting 75  | drafting | 75   |
      | drafting 77  | drafting | 77   |
      | drafting 82  | drafting | 82   |
      | drafting 84  | drafting | 84   |
      | drafting 86  | drafting | 86   |
      | drafting 87  | drafting | 87   |
      | drafting 91  | drafting | 91   |
      | drafting 92  | drafting | 92   |
      | drafting 93  | drafting | 93   |
      | drafting 98  | drafting | 98   |
      | drafting 105 | drafting | 105  |
      | drafting 109 | drafting | 109  |
      | drafting 112 | drafting | 112  |
      | drafting 113 | drafting | 113  |
      | drafting 114 | drafting | 114  |
      | drafting 118 | drafting | 118  |
      | drafting 119 | drafting | 119  |
      | drafting 127 | drafting | 127  |
      | drafting 128 | drafting | 128  |
      | drafting 129 | drafting | 129  |
      | drafting 132 | drafting | 132  |
      | drafting 133 | drafting | 133  |
      | drafting 134 | drafting | 134  |
      | drafting 136 | drafting | 136  |
      | drafting 138 | drafting | 138  |
      | drafting 141 | drafting | 141  |
      | drafting 142 | drafting | 142  |
      | drafting 151 | drafting | 151  |
      | drafting 152 | drafting | 152  |
      | drafting 154 | drafting | 154  |
      | drafting 156 | drafting | 156  |
      | drafting 157 | drafting | 157  |
      | drafting 168 | drafting | 168  |

  @chat
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case    | kind | seed |
      | chat 4  | chat | 4    |
      | chat 7  | chat | 7    |
      | chat 9  | chat | 9    |
      | chat 11 | chat | 11   |
      | chat 13 | chat | 13   |
      | chat 15 | chat | 15   |
      | chat 26 | chat | 26   |
      | chat 28 | chat | 28   |
      | chat 30 | chat | 30   |
      | chat 32 | chat | 32   |
      | chat 33 | chat | 33   |
      | chat 35 | chat | 35   |
      | chat 37 | chat | 37   |
      | chat 40 | chat | 40   |
      | chat 42 | chat | 42   |
      | chat 45 | chat | 45   |
      | chat 46 | chat | 46   |
      | chat 50 | chat | 50   |
      | chat 52 | chat | 52   |
      | chat 53 | chat | 53   |
      | chat 55 | chat | 55   |
      | chat 56 | chat | 56   |
      | chat 58 | chat | 58   |
      | chat 59 | chat | 59   |
      | chat 60 | chat | 60   |
      | chat 68 | chat | 68   |
      | chat 71 | chat | 71   |
      | chat 72 | chat | 72   |
      | chat 73 | chat | 73   |
      | chat 74 | chat | 74   |
      | chat 77 | chat | 77   |
      | chat 80 | chat | 80   |
      | chat 81 | chat | 81   |
      | chat 84 | chat | 84   |
      | chat 85 | chat | 85   |
      | chat 93 | chat | 93   |
      | chat 95 | chat | 95   |
      | chat 97 | chat | 97   |

  @chat @kv
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case       | kind    | seed |
      | picture 3  | picture | 3    |
      | picture 5  | picture | 5    |
      | picture 7  | picture | 7    |
      | picture 11 | picture | 11   |
      | picture 12 | picture | 12   |
      | picture 14 | picture | 14   |
      | picture 17 | picture | 17   |
      | picture 18 | picture | 18   |
      | picture 23 | picture | 23   |
      | picture 29 | picture | 29   |
      | picture 33 | picture | 33   |
      | picture 35 | picture | 35   |
      | picture 41 | picture | 41   |
      | picture 43 | picture | 43   |
      | picture 46 | picture | 46   |

  @scheduler
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case         | kind      | seed |
      | embedding 5  | embedding | 5    |
      | embedding 6  | embedding | 6    |
      | embedding 13 | embedding | 13   |
      | embedding 14 | embedding | 14   |
      | embedding 18 | embedding | 18   |
      | embedding 19 | embedding | 19   |
      | embedding 20 | embedding | 20   |
      | embedding 21 | embedding | 21   |
      | embedding 25 | embedding | 25   |
      | embedding 28 | embedding | 28   |
      | embedding 40 | embedding | 40   |
      | embedding 48 | embedding | 48   |
      | embedding 49 | embedding | 49   |

  @kv
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case     | kind  | seed |
      | sleep 6  | sleep | 6    |
      | sleep 9  | sleep | 9    |
      | sleep 11 | sleep | 11   |
      | sleep 12 | sleep | 12   |
      | sleep 15 | sleep | 15   |
      | sleep 16 | sleep | 16   |

  @scheduler
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case      | kind   | seed |
      | router 1  | router | 1    |
      | router 3  | router | 3    |
      | router 6  | router | 6    |
      | router 10 | router | 10   |
      | router 12 | router | 12   |
      | router 14 | router | 14   |

  @scheduler @timing
  Scenario Outline: Traffic
    When the <kind> soak with seed <seed> is sent
    Then the server is healthy

    Examples:
      | case            | kind         | seed |
      | cancellation 1  | cancellation | 1    |
      | cancellation 2  | cancellation | 2    |
      | cancellation 3  | cancellation | 3    |
      | cancellation 4  | cancellation | 4    |
      | cancellation 5  | cancellation | 5    |
      | cancellation 6  | cancellation | 6    |
      | cancellation 7  | cancellation | 7    |
      | cancellation 8  | cancellation | 8    |
      | cancellation 9  | cancellation | 9    |
      | cancellation 10 | cancellation | 10   |
      | cancellation 13 | cancellation | 13   |
      | cancellation 14 | cancellation | 14   |
      | cancellation 15 | cancellation | 15   |
      | cancellation 16 | cancellation | 16   |
