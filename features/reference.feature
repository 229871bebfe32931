@reference @sampler
Feature: Greedy decoding gives what transformers gives

  A server can repeat itself and still be wrong. The tables come from fixtures/reference/.

  Scenario: The tokens and logprobs are those of transformers
    Given the generated model "often-ending"
    Given a request to "/completion" with {"prompt": [1, 333, 444, 270], "temperature": 0, "n_predict": 16}
    When the request is sent
    Then the tokens and logprobs are:
      | token | logprob   |
      | 396   | -1.828504 |
      | 460   | -1.395127 |
      | 314   | -1.944488 |
      | 308   | -0.669754 |
      | 283   | -0.236002 |
      | 417   | -1.554978 |
      | 475   | -1.504915 |
      | 304   | -1.174326 |
      | 345   | -0.618933 |
      | 270   | -1.300832 |
      | 370   | -1.610386 |
      | 370   | -1.586414 |
      | 370   | -2.079283 |
      | 509   | -1.059057 |
      | 296   | -1.585230 |
      | 374   | -0.565302 |
    Given a request to "/completion" with {"prompt": [1, 300, 301], "temperature": 0, "n_predict": 16}
    When the request is sent
    Then the tokens and logprobs are:
      | token | logprob   |
      | 495   | -1.625002 |
      | 439   | -0.637074 |
      | 439   | -1.114809 |
      | 335   | -1.713727 |
      | 283   | -2.143286 |
      | 459   | -1.206111 |
      | 264   | -1.156786 |
      | 415   | -1.222411 |
      | 439   | -0.453773 |
      | 371   | -0.833420 |
      | 453   | -1.255996 |
      | 293   | -1.010003 |
      | 365   | -1.395583 |
      | 293   | -1.908867 |
      | 371   | -0.124667 |
      | 455   | -1.463743 |
