# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @histories @kv
Feature: No short history changes an answer

  Each request repeats, extends, shortens or branches from the one before it, around the sizes of the window, a batch
  and a checkpoint. With a limit of 1, a slot is left holding just the prompt.

  Background:
    Given 0 temperature
    And 4 max tokens to predict
    And the prompt cache is on
    And context shift is off
    And 64 as batch size
    And 16 as micro-batch size

  Scenario Outline: Three requests on one slot
    Given the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it only prepares the server
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                  | model          | first | second          | third                     |
      | sliding-window, 300, again, again                     | sliding-window | 1-300 | 1-300           | 1-300                     |
      | sliding-window, 300, again, one more                  | sliding-window | 1-300 | 1-300           | 1-300 2001-2001           |
      | sliding-window, 300, again, one less                  | sliding-window | 1-300 | 1-300           | 1-299                     |
      | sliding-window, 300, again, new end                   | sliding-window | 1-300 | 1-300           | 1-296 2001-2006           |
      | sliding-window, 300, again, past the window           | sliding-window | 1-300 | 1-300           | 1-266 2001-2008           |
      | sliding-window, 300, again, long branch               | sliding-window | 1-300 | 1-300           | 1-180 2001-2500           |
      | sliding-window, 300, again, halfway                   | sliding-window | 1-300 | 1-300           | 1-150 2001-2010           |
      | sliding-window, 300, again, two tokens                | sliding-window | 1-300 | 1-300           | 1-2                       |
      | sliding-window, 300, again, back                      | sliding-window | 1-300 | 1-300           | 1-300 2001-2002           |
      | sliding-window, 300, one more, again                  | sliding-window | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | sliding-window, 300, one more, one more               | sliding-window | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | sliding-window, 300, one more, one less               | sliding-window | 1-300 | 1-300 1001-1001 | 1-300                     |
      | sliding-window, 300, one more, new end                | sliding-window | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | sliding-window, 300, one more, past the window        | sliding-window | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | sliding-window, 300, one more, long branch            | sliding-window | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | sliding-window, 300, one more, halfway                | sliding-window | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | sliding-window, 300, one more, two tokens             | sliding-window | 1-300 | 1-300 1001-1001 | 1-2                       |
      | sliding-window, 300, one more, back                   | sliding-window | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | sliding-window, 300, one less, again                  | sliding-window | 1-300 | 1-299           | 1-299                     |
      | sliding-window, 300, one less, one more               | sliding-window | 1-300 | 1-299           | 1-299 2001-2001           |
      | sliding-window, 300, one less, one less               | sliding-window | 1-300 | 1-299           | 1-298                     |
      | sliding-window, 300, one less, new end                | sliding-window | 1-300 | 1-299           | 1-295 2001-2006           |
      | sliding-window, 300, one less, past the window        | sliding-window | 1-300 | 1-299           | 1-265 2001-2008           |
      | sliding-window, 300, one less, long branch            | sliding-window | 1-300 | 1-299           | 1-179 2001-2500           |
      | sliding-window, 300, one less, halfway                | sliding-window | 1-300 | 1-299           | 1-150 2001-2010           |
      | sliding-window, 300, one less, two tokens             | sliding-window | 1-300 | 1-299           | 1-2                       |
      | sliding-window, 300, one less, back                   | sliding-window | 1-300 | 1-299           | 1-300 2001-2002           |
      | sliding-window, 300, new end, again                   | sliding-window | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | sliding-window, 300, new end, one more                | sliding-window | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | sliding-window, 300, new end, one less                | sliding-window | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | sliding-window, 300, new end, new end                 | sliding-window | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | sliding-window, 300, new end, past the window         | sliding-window | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | sliding-window, 300, new end, long branch             | sliding-window | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | sliding-window, 300, new end, halfway                 | sliding-window | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | sliding-window, 300, new end, two tokens              | sliding-window | 1-300 | 1-296 1001-1006 | 1-2                       |
      | sliding-window, 300, new end, back                    | sliding-window | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | sliding-window, 300, past the window, again           | sliding-window | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | sliding-window, 300, past the window, one more        | sliding-window | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | sliding-window, 300, past the window, one less        | sliding-window | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | sliding-window, 300, past the window, new end         | sliding-window | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | sliding-window, 300, past the window, past the window | sliding-window | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | sliding-window, 300, past the window, long branch     | sliding-window | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | sliding-window, 300, past the window, halfway         | sliding-window | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | sliding-window, 300, past the window, two tokens      | sliding-window | 1-300 | 1-266 1001-1008 | 1-2                       |
      | sliding-window, 300, past the window, back            | sliding-window | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | sliding-window, 300, long branch, again               | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | sliding-window, 300, long branch, one more            | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | sliding-window, 300, long branch, one less            | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | sliding-window, 300, long branch, new end             | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | sliding-window, 300, long branch, past the window     | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | sliding-window, 300, long branch, long branch         | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | sliding-window, 300, long branch, halfway             | sliding-window | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | sliding-window, 300, long branch, two tokens          | sliding-window | 1-300 | 1-180 1001-1500 | 1-2                       |
      | sliding-window, 300, long branch, back                | sliding-window | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | sliding-window, 300, halfway, again                   | sliding-window | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | sliding-window, 300, halfway, one more                | sliding-window | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | sliding-window, 300, halfway, one less                | sliding-window | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | sliding-window, 300, halfway, new end                 | sliding-window | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | sliding-window, 300, halfway, past the window         | sliding-window | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | sliding-window, 300, halfway, long branch             | sliding-window | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | sliding-window, 300, halfway, halfway                 | sliding-window | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | sliding-window, 300, halfway, two tokens              | sliding-window | 1-300 | 1-150 1001-1010 | 1-2                       |
      | sliding-window, 300, halfway, back                    | sliding-window | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | sliding-window, 300, two tokens, again                | sliding-window | 1-300 | 1-2             | 1-2                       |
      | sliding-window, 300, two tokens, one more             | sliding-window | 1-300 | 1-2             | 1-2 2001-2001             |
      | sliding-window, 300, two tokens, one less             | sliding-window | 1-300 | 1-2             | 1-1                       |
      | sliding-window, 300, two tokens, new end              | sliding-window | 1-300 | 1-2             | 1-1 2001-2006             |
      | sliding-window, 300, two tokens, past the window      | sliding-window | 1-300 | 1-2             | 1-1 2001-2008             |
      | sliding-window, 300, two tokens, long branch          | sliding-window | 1-300 | 1-2             | 1-1 2001-2500             |
      | sliding-window, 300, two tokens, halfway              | sliding-window | 1-300 | 1-2             | 1-1 2001-2010             |
      | sliding-window, 300, two tokens, two tokens           | sliding-window | 1-300 | 1-2             | 1-2                       |
      | sliding-window, 300, two tokens, back                 | sliding-window | 1-300 | 1-2             | 1-300 2001-2002           |
      | delta-net, 300, again, again                          | delta-net      | 1-300 | 1-300           | 1-300                     |
      | delta-net, 300, again, one more                       | delta-net      | 1-300 | 1-300           | 1-300 2001-2001           |
      | delta-net, 300, again, one less                       | delta-net      | 1-300 | 1-300           | 1-299                     |
      | delta-net, 300, again, new end                        | delta-net      | 1-300 | 1-300           | 1-296 2001-2006           |
      | delta-net, 300, again, past the window                | delta-net      | 1-300 | 1-300           | 1-266 2001-2008           |
      | delta-net, 300, again, long branch                    | delta-net      | 1-300 | 1-300           | 1-180 2001-2500           |
      | delta-net, 300, again, halfway                        | delta-net      | 1-300 | 1-300           | 1-150 2001-2010           |
      | delta-net, 300, again, two tokens                     | delta-net      | 1-300 | 1-300           | 1-2                       |
      | delta-net, 300, again, back                           | delta-net      | 1-300 | 1-300           | 1-300 2001-2002           |
      | delta-net, 300, one more, again                       | delta-net      | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | delta-net, 300, one more, one more                    | delta-net      | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | delta-net, 300, one more, one less                    | delta-net      | 1-300 | 1-300 1001-1001 | 1-300                     |
      | delta-net, 300, one more, new end                     | delta-net      | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | delta-net, 300, one more, past the window             | delta-net      | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | delta-net, 300, one more, long branch                 | delta-net      | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | delta-net, 300, one more, halfway                     | delta-net      | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | delta-net, 300, one more, two tokens                  | delta-net      | 1-300 | 1-300 1001-1001 | 1-2                       |
      | delta-net, 300, one more, back                        | delta-net      | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | delta-net, 300, one less, again                       | delta-net      | 1-300 | 1-299           | 1-299                     |
      | delta-net, 300, one less, one more                    | delta-net      | 1-300 | 1-299           | 1-299 2001-2001           |
      | delta-net, 300, one less, one less                    | delta-net      | 1-300 | 1-299           | 1-298                     |
      | delta-net, 300, one less, new end                     | delta-net      | 1-300 | 1-299           | 1-295 2001-2006           |
      | delta-net, 300, one less, past the window             | delta-net      | 1-300 | 1-299           | 1-265 2001-2008           |
      | delta-net, 300, one less, long branch                 | delta-net      | 1-300 | 1-299           | 1-179 2001-2500           |
      | delta-net, 300, one less, halfway                     | delta-net      | 1-300 | 1-299           | 1-150 2001-2010           |
      | delta-net, 300, one less, two tokens                  | delta-net      | 1-300 | 1-299           | 1-2                       |
      | delta-net, 300, one less, back                        | delta-net      | 1-300 | 1-299           | 1-300 2001-2002           |
      | delta-net, 300, new end, again                        | delta-net      | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | delta-net, 300, new end, one more                     | delta-net      | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | delta-net, 300, new end, one less                     | delta-net      | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | delta-net, 300, new end, new end                      | delta-net      | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | delta-net, 300, new end, past the window              | delta-net      | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | delta-net, 300, new end, long branch                  | delta-net      | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | delta-net, 300, new end, halfway                      | delta-net      | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | delta-net, 300, new end, two tokens                   | delta-net      | 1-300 | 1-296 1001-1006 | 1-2                       |
      | delta-net, 300, new end, back                         | delta-net      | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | delta-net, 300, past the window, again                | delta-net      | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | delta-net, 300, past the window, one more             | delta-net      | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | delta-net, 300, past the window, one less             | delta-net      | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | delta-net, 300, past the window, new end              | delta-net      | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | delta-net, 300, past the window, past the window      | delta-net      | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | delta-net, 300, past the window, long branch          | delta-net      | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | delta-net, 300, past the window, halfway              | delta-net      | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | delta-net, 300, past the window, two tokens           | delta-net      | 1-300 | 1-266 1001-1008 | 1-2                       |
      | delta-net, 300, past the window, back                 | delta-net      | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | delta-net, 300, long branch, again                    | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | delta-net, 300, long branch, one more                 | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | delta-net, 300, long branch, one less                 | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | delta-net, 300, long branch, new end                  | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | delta-net, 300, long branch, past the window          | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | delta-net, 300, long branch, long branch              | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | delta-net, 300, long branch, halfway                  | delta-net      | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | delta-net, 300, long branch, two tokens               | delta-net      | 1-300 | 1-180 1001-1500 | 1-2                       |
      | delta-net, 300, long branch, back                     | delta-net      | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | delta-net, 300, halfway, again                        | delta-net      | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | delta-net, 300, halfway, one more                     | delta-net      | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | delta-net, 300, halfway, one less                     | delta-net      | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | delta-net, 300, halfway, new end                      | delta-net      | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | delta-net, 300, halfway, past the window              | delta-net      | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | delta-net, 300, halfway, long branch                  | delta-net      | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | delta-net, 300, halfway, halfway                      | delta-net      | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | delta-net, 300, halfway, two tokens                   | delta-net      | 1-300 | 1-150 1001-1010 | 1-2                       |
      | delta-net, 300, halfway, back                         | delta-net      | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | delta-net, 300, two tokens, again                     | delta-net      | 1-300 | 1-2             | 1-2                       |
      | delta-net, 300, two tokens, one more                  | delta-net      | 1-300 | 1-2             | 1-2 2001-2001             |
      | delta-net, 300, two tokens, one less                  | delta-net      | 1-300 | 1-2             | 1-1                       |
      | delta-net, 300, two tokens, new end                   | delta-net      | 1-300 | 1-2             | 1-1 2001-2006             |
      | delta-net, 300, two tokens, past the window           | delta-net      | 1-300 | 1-2             | 1-1 2001-2008             |
      | delta-net, 300, two tokens, long branch               | delta-net      | 1-300 | 1-2             | 1-1 2001-2500             |
      | delta-net, 300, two tokens, halfway                   | delta-net      | 1-300 | 1-2             | 1-1 2001-2010             |
      | delta-net, 300, two tokens, two tokens                | delta-net      | 1-300 | 1-2             | 1-2                       |
      | delta-net, 300, two tokens, back                      | delta-net      | 1-300 | 1-2             | 1-300 2001-2002           |

    @exhaustive
    Examples:
      | case                                                   | model           | first | second          | third                     |
      | small, 300, again, again                               | small           | 1-300 | 1-300           | 1-300                     |
      | small, 300, again, one more                            | small           | 1-300 | 1-300           | 1-300 2001-2001           |
      | small, 300, again, one less                            | small           | 1-300 | 1-300           | 1-299                     |
      | small, 300, again, new end                             | small           | 1-300 | 1-300           | 1-296 2001-2006           |
      | small, 300, again, past the window                     | small           | 1-300 | 1-300           | 1-266 2001-2008           |
      | small, 300, again, long branch                         | small           | 1-300 | 1-300           | 1-180 2001-2500           |
      | small, 300, again, halfway                             | small           | 1-300 | 1-300           | 1-150 2001-2010           |
      | small, 300, again, two tokens                          | small           | 1-300 | 1-300           | 1-2                       |
      | small, 300, again, back                                | small           | 1-300 | 1-300           | 1-300 2001-2002           |
      | small, 300, one more, again                            | small           | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | small, 300, one more, one more                         | small           | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | small, 300, one more, one less                         | small           | 1-300 | 1-300 1001-1001 | 1-300                     |
      | small, 300, one more, new end                          | small           | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | small, 300, one more, past the window                  | small           | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | small, 300, one more, long branch                      | small           | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | small, 300, one more, halfway                          | small           | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | small, 300, one more, two tokens                       | small           | 1-300 | 1-300 1001-1001 | 1-2                       |
      | small, 300, one more, back                             | small           | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | small, 300, one less, again                            | small           | 1-300 | 1-299           | 1-299                     |
      | small, 300, one less, one more                         | small           | 1-300 | 1-299           | 1-299 2001-2001           |
      | small, 300, one less, one less                         | small           | 1-300 | 1-299           | 1-298                     |
      | small, 300, one less, new end                          | small           | 1-300 | 1-299           | 1-295 2001-2006           |
      | small, 300, one less, past the window                  | small           | 1-300 | 1-299           | 1-265 2001-2008           |
      | small, 300, one less, long branch                      | small           | 1-300 | 1-299           | 1-179 2001-2500           |
      | small, 300, one less, halfway                          | small           | 1-300 | 1-299           | 1-150 2001-2010           |
      | small, 300, one less, two tokens                       | small           | 1-300 | 1-299           | 1-2                       |
      | small, 300, one less, back                             | small           | 1-300 | 1-299           | 1-300 2001-2002           |
      | small, 300, new end, again                             | small           | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | small, 300, new end, one more                          | small           | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | small, 300, new end, one less                          | small           | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | small, 300, new end, new end                           | small           | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | small, 300, new end, past the window                   | small           | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | small, 300, new end, long branch                       | small           | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | small, 300, new end, halfway                           | small           | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | small, 300, new end, two tokens                        | small           | 1-300 | 1-296 1001-1006 | 1-2                       |
      | small, 300, new end, back                              | small           | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | small, 300, past the window, again                     | small           | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | small, 300, past the window, one more                  | small           | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | small, 300, past the window, one less                  | small           | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | small, 300, past the window, new end                   | small           | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | small, 300, past the window, past the window           | small           | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | small, 300, past the window, long branch               | small           | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | small, 300, past the window, halfway                   | small           | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | small, 300, past the window, two tokens                | small           | 1-300 | 1-266 1001-1008 | 1-2                       |
      | small, 300, past the window, back                      | small           | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | small, 300, long branch, again                         | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | small, 300, long branch, one more                      | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | small, 300, long branch, one less                      | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | small, 300, long branch, new end                       | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | small, 300, long branch, past the window               | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | small, 300, long branch, long branch                   | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | small, 300, long branch, halfway                       | small           | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | small, 300, long branch, two tokens                    | small           | 1-300 | 1-180 1001-1500 | 1-2                       |
      | small, 300, long branch, back                          | small           | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | small, 300, halfway, again                             | small           | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | small, 300, halfway, one more                          | small           | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | small, 300, halfway, one less                          | small           | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | small, 300, halfway, new end                           | small           | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | small, 300, halfway, past the window                   | small           | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | small, 300, halfway, long branch                       | small           | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | small, 300, halfway, halfway                           | small           | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | small, 300, halfway, two tokens                        | small           | 1-300 | 1-150 1001-1010 | 1-2                       |
      | small, 300, halfway, back                              | small           | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | small, 300, two tokens, again                          | small           | 1-300 | 1-2             | 1-2                       |
      | small, 300, two tokens, one more                       | small           | 1-300 | 1-2             | 1-2 2001-2001             |
      | small, 300, two tokens, one less                       | small           | 1-300 | 1-2             | 1-1                       |
      | small, 300, two tokens, new end                        | small           | 1-300 | 1-2             | 1-1 2001-2006             |
      | small, 300, two tokens, past the window                | small           | 1-300 | 1-2             | 1-1 2001-2008             |
      | small, 300, two tokens, long branch                    | small           | 1-300 | 1-2             | 1-1 2001-2500             |
      | small, 300, two tokens, halfway                        | small           | 1-300 | 1-2             | 1-1 2001-2010             |
      | small, 300, two tokens, two tokens                     | small           | 1-300 | 1-2             | 1-2                       |
      | small, 300, two tokens, back                           | small           | 1-300 | 1-2             | 1-300 2001-2002           |
      | small, 40, again, again                                | small           | 1-40  | 1-40            | 1-40                      |
      | small, 40, again, one more                             | small           | 1-40  | 1-40            | 1-40 2001-2001            |
      | small, 40, again, one less                             | small           | 1-40  | 1-40            | 1-39                      |
      | small, 40, again, new end                              | small           | 1-40  | 1-40            | 1-36 2001-2006            |
      | small, 40, again, past the window                      | small           | 1-40  | 1-40            | 1-6 2001-2008             |
      | small, 40, again, long branch                          | small           | 1-40  | 1-40            | 1-24 2001-2500            |
      | small, 40, again, halfway                              | small           | 1-40  | 1-40            | 1-20 2001-2010            |
      | small, 40, again, two tokens                           | small           | 1-40  | 1-40            | 1-2                       |
      | small, 40, again, back                                 | small           | 1-40  | 1-40            | 1-40 2001-2002            |
      | small, 40, one more, again                             | small           | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | small, 40, one more, one more                          | small           | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | small, 40, one more, one less                          | small           | 1-40  | 1-40 1001-1001  | 1-40                      |
      | small, 40, one more, new end                           | small           | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | small, 40, one more, past the window                   | small           | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | small, 40, one more, long branch                       | small           | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | small, 40, one more, halfway                           | small           | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | small, 40, one more, two tokens                        | small           | 1-40  | 1-40 1001-1001  | 1-2                       |
      | small, 40, one more, back                              | small           | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | small, 40, one less, again                             | small           | 1-40  | 1-39            | 1-39                      |
      | small, 40, one less, one more                          | small           | 1-40  | 1-39            | 1-39 2001-2001            |
      | small, 40, one less, one less                          | small           | 1-40  | 1-39            | 1-38                      |
      | small, 40, one less, new end                           | small           | 1-40  | 1-39            | 1-35 2001-2006            |
      | small, 40, one less, past the window                   | small           | 1-40  | 1-39            | 1-5 2001-2008             |
      | small, 40, one less, long branch                       | small           | 1-40  | 1-39            | 1-23 2001-2500            |
      | small, 40, one less, halfway                           | small           | 1-40  | 1-39            | 1-20 2001-2010            |
      | small, 40, one less, two tokens                        | small           | 1-40  | 1-39            | 1-2                       |
      | small, 40, one less, back                              | small           | 1-40  | 1-39            | 1-40 2001-2002            |
      | small, 40, new end, again                              | small           | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | small, 40, new end, one more                           | small           | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | small, 40, new end, one less                           | small           | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | small, 40, new end, new end                            | small           | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | small, 40, new end, past the window                    | small           | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | small, 40, new end, long branch                        | small           | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | small, 40, new end, halfway                            | small           | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | small, 40, new end, two tokens                         | small           | 1-40  | 1-36 1001-1006  | 1-2                       |
      | small, 40, new end, back                               | small           | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | small, 40, past the window, again                      | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | small, 40, past the window, one more                   | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | small, 40, past the window, one less                   | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | small, 40, past the window, new end                    | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | small, 40, past the window, past the window            | small           | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | small, 40, past the window, long branch                | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | small, 40, past the window, halfway                    | small           | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | small, 40, past the window, two tokens                 | small           | 1-40  | 1-6 1001-1008   | 1-2                       |
      | small, 40, past the window, back                       | small           | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | small, 40, long branch, again                          | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | small, 40, long branch, one more                       | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | small, 40, long branch, one less                       | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | small, 40, long branch, new end                        | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | small, 40, long branch, past the window                | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | small, 40, long branch, long branch                    | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | small, 40, long branch, halfway                        | small           | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | small, 40, long branch, two tokens                     | small           | 1-40  | 1-24 1001-1500  | 1-2                       |
      | small, 40, long branch, back                           | small           | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | small, 40, halfway, again                              | small           | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | small, 40, halfway, one more                           | small           | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | small, 40, halfway, one less                           | small           | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | small, 40, halfway, new end                            | small           | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | small, 40, halfway, past the window                    | small           | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | small, 40, halfway, long branch                        | small           | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | small, 40, halfway, halfway                            | small           | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | small, 40, halfway, two tokens                         | small           | 1-40  | 1-20 1001-1010  | 1-2                       |
      | small, 40, halfway, back                               | small           | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | small, 40, two tokens, again                           | small           | 1-40  | 1-2             | 1-2                       |
      | small, 40, two tokens, one more                        | small           | 1-40  | 1-2             | 1-2 2001-2001             |
      | small, 40, two tokens, one less                        | small           | 1-40  | 1-2             | 1-1                       |
      | small, 40, two tokens, new end                         | small           | 1-40  | 1-2             | 1-1 2001-2006             |
      | small, 40, two tokens, past the window                 | small           | 1-40  | 1-2             | 1-1 2001-2008             |
      | small, 40, two tokens, long branch                     | small           | 1-40  | 1-2             | 1-1 2001-2500             |
      | small, 40, two tokens, halfway                         | small           | 1-40  | 1-2             | 1-1 2001-2010             |
      | small, 40, two tokens, two tokens                      | small           | 1-40  | 1-2             | 1-2                       |
      | small, 40, two tokens, back                            | small           | 1-40  | 1-2             | 1-40 2001-2002            |
      | small, 2, again, again                                 | small           | 1-2   | 1-2             | 1-2                       |
      | small, 2, again, one more                              | small           | 1-2   | 1-2             | 1-2 2001-2001             |
      | small, 2, again, one less                              | small           | 1-2   | 1-2             | 1-1                       |
      | small, 2, again, new end                               | small           | 1-2   | 1-2             | 1-1 2001-2006             |
      | small, 2, again, past the window                       | small           | 1-2   | 1-2             | 1-1 2001-2008             |
      | small, 2, again, long branch                           | small           | 1-2   | 1-2             | 1-1 2001-2500             |
      | small, 2, again, halfway                               | small           | 1-2   | 1-2             | 1-1 2001-2010             |
      | small, 2, again, two tokens                            | small           | 1-2   | 1-2             | 1-2                       |
      | small, 2, again, back                                  | small           | 1-2   | 1-2             | 1-2 2001-2002             |
      | small, 2, one more, again                              | small           | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | small, 2, one more, one more                           | small           | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | small, 2, one more, one less                           | small           | 1-2   | 1-2 1001-1001   | 1-2                       |
      | small, 2, one more, new end                            | small           | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | small, 2, one more, past the window                    | small           | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | small, 2, one more, long branch                        | small           | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | small, 2, one more, halfway                            | small           | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | small, 2, one more, two tokens                         | small           | 1-2   | 1-2 1001-1001   | 1-2                       |
      | small, 2, one more, back                               | small           | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | small, 2, one less, again                              | small           | 1-2   | 1-1             | 1-1                       |
      | small, 2, one less, one more                           | small           | 1-2   | 1-1             | 1-1 2001-2001             |
      | small, 2, one less, one less                           | small           | 1-2   | 1-1             | 1-1                       |
      | small, 2, one less, new end                            | small           | 1-2   | 1-1             | 1-1 2001-2006             |
      | small, 2, one less, past the window                    | small           | 1-2   | 1-1             | 1-1 2001-2008             |
      | small, 2, one less, long branch                        | small           | 1-2   | 1-1             | 1-1 2001-2500             |
      | small, 2, one less, halfway                            | small           | 1-2   | 1-1             | 1-1 2001-2010             |
      | small, 2, one less, two tokens                         | small           | 1-2   | 1-1             | 1-1                       |
      | small, 2, one less, back                               | small           | 1-2   | 1-1             | 1-2 2001-2002             |
      | small, 2, new end, again                               | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | small, 2, new end, one more                            | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | small, 2, new end, one less                            | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | small, 2, new end, new end                             | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | small, 2, new end, past the window                     | small           | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | small, 2, new end, long branch                         | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | small, 2, new end, halfway                             | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | small, 2, new end, two tokens                          | small           | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | small, 2, new end, back                                | small           | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | small, 2, past the window, again                       | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | small, 2, past the window, one more                    | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | small, 2, past the window, one less                    | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | small, 2, past the window, new end                     | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | small, 2, past the window, past the window             | small           | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | small, 2, past the window, long branch                 | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | small, 2, past the window, halfway                     | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | small, 2, past the window, two tokens                  | small           | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | small, 2, past the window, back                        | small           | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | small, 2, long branch, again                           | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | small, 2, long branch, one more                        | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | small, 2, long branch, one less                        | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | small, 2, long branch, new end                         | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | small, 2, long branch, past the window                 | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | small, 2, long branch, long branch                     | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | small, 2, long branch, halfway                         | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | small, 2, long branch, two tokens                      | small           | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | small, 2, long branch, back                            | small           | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | small, 2, halfway, again                               | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | small, 2, halfway, one more                            | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | small, 2, halfway, one less                            | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | small, 2, halfway, new end                             | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | small, 2, halfway, past the window                     | small           | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | small, 2, halfway, long branch                         | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | small, 2, halfway, halfway                             | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | small, 2, halfway, two tokens                          | small           | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | small, 2, halfway, back                                | small           | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | small, 2, two tokens, again                            | small           | 1-2   | 1-2             | 1-2                       |
      | small, 2, two tokens, one more                         | small           | 1-2   | 1-2             | 1-2 2001-2001             |
      | small, 2, two tokens, one less                         | small           | 1-2   | 1-2             | 1-1                       |
      | small, 2, two tokens, new end                          | small           | 1-2   | 1-2             | 1-1 2001-2006             |
      | small, 2, two tokens, past the window                  | small           | 1-2   | 1-2             | 1-1 2001-2008             |
      | small, 2, two tokens, long branch                      | small           | 1-2   | 1-2             | 1-1 2001-2500             |
      | small, 2, two tokens, halfway                          | small           | 1-2   | 1-2             | 1-1 2001-2010             |
      | small, 2, two tokens, two tokens                       | small           | 1-2   | 1-2             | 1-2                       |
      | small, 2, two tokens, back                             | small           | 1-2   | 1-2             | 1-2 2001-2002             |
      | sliding-window, 40, again, again                       | sliding-window  | 1-40  | 1-40            | 1-40                      |
      | sliding-window, 40, again, one more                    | sliding-window  | 1-40  | 1-40            | 1-40 2001-2001            |
      | sliding-window, 40, again, one less                    | sliding-window  | 1-40  | 1-40            | 1-39                      |
      | sliding-window, 40, again, new end                     | sliding-window  | 1-40  | 1-40            | 1-36 2001-2006            |
      | sliding-window, 40, again, past the window             | sliding-window  | 1-40  | 1-40            | 1-6 2001-2008             |
      | sliding-window, 40, again, long branch                 | sliding-window  | 1-40  | 1-40            | 1-24 2001-2500            |
      | sliding-window, 40, again, halfway                     | sliding-window  | 1-40  | 1-40            | 1-20 2001-2010            |
      | sliding-window, 40, again, two tokens                  | sliding-window  | 1-40  | 1-40            | 1-2                       |
      | sliding-window, 40, again, back                        | sliding-window  | 1-40  | 1-40            | 1-40 2001-2002            |
      | sliding-window, 40, one more, again                    | sliding-window  | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | sliding-window, 40, one more, one more                 | sliding-window  | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | sliding-window, 40, one more, one less                 | sliding-window  | 1-40  | 1-40 1001-1001  | 1-40                      |
      | sliding-window, 40, one more, new end                  | sliding-window  | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | sliding-window, 40, one more, past the window          | sliding-window  | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | sliding-window, 40, one more, long branch              | sliding-window  | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | sliding-window, 40, one more, halfway                  | sliding-window  | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | sliding-window, 40, one more, two tokens               | sliding-window  | 1-40  | 1-40 1001-1001  | 1-2                       |
      | sliding-window, 40, one more, back                     | sliding-window  | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | sliding-window, 40, one less, again                    | sliding-window  | 1-40  | 1-39            | 1-39                      |
      | sliding-window, 40, one less, one more                 | sliding-window  | 1-40  | 1-39            | 1-39 2001-2001            |
      | sliding-window, 40, one less, one less                 | sliding-window  | 1-40  | 1-39            | 1-38                      |
      | sliding-window, 40, one less, new end                  | sliding-window  | 1-40  | 1-39            | 1-35 2001-2006            |
      | sliding-window, 40, one less, past the window          | sliding-window  | 1-40  | 1-39            | 1-5 2001-2008             |
      | sliding-window, 40, one less, long branch              | sliding-window  | 1-40  | 1-39            | 1-23 2001-2500            |
      | sliding-window, 40, one less, halfway                  | sliding-window  | 1-40  | 1-39            | 1-20 2001-2010            |
      | sliding-window, 40, one less, two tokens               | sliding-window  | 1-40  | 1-39            | 1-2                       |
      | sliding-window, 40, one less, back                     | sliding-window  | 1-40  | 1-39            | 1-40 2001-2002            |
      | sliding-window, 40, new end, again                     | sliding-window  | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | sliding-window, 40, new end, one more                  | sliding-window  | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | sliding-window, 40, new end, one less                  | sliding-window  | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | sliding-window, 40, new end, new end                   | sliding-window  | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | sliding-window, 40, new end, past the window           | sliding-window  | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | sliding-window, 40, new end, long branch               | sliding-window  | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | sliding-window, 40, new end, halfway                   | sliding-window  | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | sliding-window, 40, new end, two tokens                | sliding-window  | 1-40  | 1-36 1001-1006  | 1-2                       |
      | sliding-window, 40, new end, back                      | sliding-window  | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | sliding-window, 40, past the window, again             | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | sliding-window, 40, past the window, one more          | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | sliding-window, 40, past the window, one less          | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | sliding-window, 40, past the window, new end           | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | sliding-window, 40, past the window, past the window   | sliding-window  | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | sliding-window, 40, past the window, long branch       | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | sliding-window, 40, past the window, halfway           | sliding-window  | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | sliding-window, 40, past the window, two tokens        | sliding-window  | 1-40  | 1-6 1001-1008   | 1-2                       |
      | sliding-window, 40, past the window, back              | sliding-window  | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | sliding-window, 40, long branch, again                 | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | sliding-window, 40, long branch, one more              | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | sliding-window, 40, long branch, one less              | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | sliding-window, 40, long branch, new end               | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | sliding-window, 40, long branch, past the window       | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | sliding-window, 40, long branch, long branch           | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | sliding-window, 40, long branch, halfway               | sliding-window  | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | sliding-window, 40, long branch, two tokens            | sliding-window  | 1-40  | 1-24 1001-1500  | 1-2                       |
      | sliding-window, 40, long branch, back                  | sliding-window  | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | sliding-window, 40, halfway, again                     | sliding-window  | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | sliding-window, 40, halfway, one more                  | sliding-window  | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | sliding-window, 40, halfway, one less                  | sliding-window  | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | sliding-window, 40, halfway, new end                   | sliding-window  | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | sliding-window, 40, halfway, past the window           | sliding-window  | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | sliding-window, 40, halfway, long branch               | sliding-window  | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | sliding-window, 40, halfway, halfway                   | sliding-window  | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | sliding-window, 40, halfway, two tokens                | sliding-window  | 1-40  | 1-20 1001-1010  | 1-2                       |
      | sliding-window, 40, halfway, back                      | sliding-window  | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | sliding-window, 40, two tokens, again                  | sliding-window  | 1-40  | 1-2             | 1-2                       |
      | sliding-window, 40, two tokens, one more               | sliding-window  | 1-40  | 1-2             | 1-2 2001-2001             |
      | sliding-window, 40, two tokens, one less               | sliding-window  | 1-40  | 1-2             | 1-1                       |
      | sliding-window, 40, two tokens, new end                | sliding-window  | 1-40  | 1-2             | 1-1 2001-2006             |
      | sliding-window, 40, two tokens, past the window        | sliding-window  | 1-40  | 1-2             | 1-1 2001-2008             |
      | sliding-window, 40, two tokens, long branch            | sliding-window  | 1-40  | 1-2             | 1-1 2001-2500             |
      | sliding-window, 40, two tokens, halfway                | sliding-window  | 1-40  | 1-2             | 1-1 2001-2010             |
      | sliding-window, 40, two tokens, two tokens             | sliding-window  | 1-40  | 1-2             | 1-2                       |
      | sliding-window, 40, two tokens, back                   | sliding-window  | 1-40  | 1-2             | 1-40 2001-2002            |
      | sliding-window, 2, again, again                        | sliding-window  | 1-2   | 1-2             | 1-2                       |
      | sliding-window, 2, again, one more                     | sliding-window  | 1-2   | 1-2             | 1-2 2001-2001             |
      | sliding-window, 2, again, one less                     | sliding-window  | 1-2   | 1-2             | 1-1                       |
      | sliding-window, 2, again, new end                      | sliding-window  | 1-2   | 1-2             | 1-1 2001-2006             |
      | sliding-window, 2, again, past the window              | sliding-window  | 1-2   | 1-2             | 1-1 2001-2008             |
      | sliding-window, 2, again, long branch                  | sliding-window  | 1-2   | 1-2             | 1-1 2001-2500             |
      | sliding-window, 2, again, halfway                      | sliding-window  | 1-2   | 1-2             | 1-1 2001-2010             |
      | sliding-window, 2, again, two tokens                   | sliding-window  | 1-2   | 1-2             | 1-2                       |
      | sliding-window, 2, again, back                         | sliding-window  | 1-2   | 1-2             | 1-2 2001-2002             |
      | sliding-window, 2, one more, again                     | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | sliding-window, 2, one more, one more                  | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | sliding-window, 2, one more, one less                  | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2                       |
      | sliding-window, 2, one more, new end                   | sliding-window  | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | sliding-window, 2, one more, past the window           | sliding-window  | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | sliding-window, 2, one more, long branch               | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | sliding-window, 2, one more, halfway                   | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | sliding-window, 2, one more, two tokens                | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2                       |
      | sliding-window, 2, one more, back                      | sliding-window  | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | sliding-window, 2, one less, again                     | sliding-window  | 1-2   | 1-1             | 1-1                       |
      | sliding-window, 2, one less, one more                  | sliding-window  | 1-2   | 1-1             | 1-1 2001-2001             |
      | sliding-window, 2, one less, one less                  | sliding-window  | 1-2   | 1-1             | 1-1                       |
      | sliding-window, 2, one less, new end                   | sliding-window  | 1-2   | 1-1             | 1-1 2001-2006             |
      | sliding-window, 2, one less, past the window           | sliding-window  | 1-2   | 1-1             | 1-1 2001-2008             |
      | sliding-window, 2, one less, long branch               | sliding-window  | 1-2   | 1-1             | 1-1 2001-2500             |
      | sliding-window, 2, one less, halfway                   | sliding-window  | 1-2   | 1-1             | 1-1 2001-2010             |
      | sliding-window, 2, one less, two tokens                | sliding-window  | 1-2   | 1-1             | 1-1                       |
      | sliding-window, 2, one less, back                      | sliding-window  | 1-2   | 1-1             | 1-2 2001-2002             |
      | sliding-window, 2, new end, again                      | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | sliding-window, 2, new end, one more                   | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | sliding-window, 2, new end, one less                   | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | sliding-window, 2, new end, new end                    | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | sliding-window, 2, new end, past the window            | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | sliding-window, 2, new end, long branch                | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | sliding-window, 2, new end, halfway                    | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | sliding-window, 2, new end, two tokens                 | sliding-window  | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | sliding-window, 2, new end, back                       | sliding-window  | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | sliding-window, 2, past the window, again              | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | sliding-window, 2, past the window, one more           | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | sliding-window, 2, past the window, one less           | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | sliding-window, 2, past the window, new end            | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | sliding-window, 2, past the window, past the window    | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | sliding-window, 2, past the window, long branch        | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | sliding-window, 2, past the window, halfway            | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | sliding-window, 2, past the window, two tokens         | sliding-window  | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | sliding-window, 2, past the window, back               | sliding-window  | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | sliding-window, 2, long branch, again                  | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | sliding-window, 2, long branch, one more               | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | sliding-window, 2, long branch, one less               | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | sliding-window, 2, long branch, new end                | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | sliding-window, 2, long branch, past the window        | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | sliding-window, 2, long branch, long branch            | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | sliding-window, 2, long branch, halfway                | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | sliding-window, 2, long branch, two tokens             | sliding-window  | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | sliding-window, 2, long branch, back                   | sliding-window  | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | sliding-window, 2, halfway, again                      | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | sliding-window, 2, halfway, one more                   | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | sliding-window, 2, halfway, one less                   | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | sliding-window, 2, halfway, new end                    | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | sliding-window, 2, halfway, past the window            | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | sliding-window, 2, halfway, long branch                | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | sliding-window, 2, halfway, halfway                    | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | sliding-window, 2, halfway, two tokens                 | sliding-window  | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | sliding-window, 2, halfway, back                       | sliding-window  | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | sliding-window, 2, two tokens, again                   | sliding-window  | 1-2   | 1-2             | 1-2                       |
      | sliding-window, 2, two tokens, one more                | sliding-window  | 1-2   | 1-2             | 1-2 2001-2001             |
      | sliding-window, 2, two tokens, one less                | sliding-window  | 1-2   | 1-2             | 1-1                       |
      | sliding-window, 2, two tokens, new end                 | sliding-window  | 1-2   | 1-2             | 1-1 2001-2006             |
      | sliding-window, 2, two tokens, past the window         | sliding-window  | 1-2   | 1-2             | 1-1 2001-2008             |
      | sliding-window, 2, two tokens, long branch             | sliding-window  | 1-2   | 1-2             | 1-1 2001-2500             |
      | sliding-window, 2, two tokens, halfway                 | sliding-window  | 1-2   | 1-2             | 1-1 2001-2010             |
      | sliding-window, 2, two tokens, two tokens              | sliding-window  | 1-2   | 1-2             | 1-2                       |
      | sliding-window, 2, two tokens, back                    | sliding-window  | 1-2   | 1-2             | 1-2 2001-2002             |
      | recurrent, 300, again, again                           | recurrent       | 1-300 | 1-300           | 1-300                     |
      | recurrent, 300, again, one more                        | recurrent       | 1-300 | 1-300           | 1-300 2001-2001           |
      | recurrent, 300, again, one less                        | recurrent       | 1-300 | 1-300           | 1-299                     |
      | recurrent, 300, again, new end                         | recurrent       | 1-300 | 1-300           | 1-296 2001-2006           |
      | recurrent, 300, again, past the window                 | recurrent       | 1-300 | 1-300           | 1-266 2001-2008           |
      | recurrent, 300, again, long branch                     | recurrent       | 1-300 | 1-300           | 1-180 2001-2500           |
      | recurrent, 300, again, halfway                         | recurrent       | 1-300 | 1-300           | 1-150 2001-2010           |
      | recurrent, 300, again, two tokens                      | recurrent       | 1-300 | 1-300           | 1-2                       |
      | recurrent, 300, again, back                            | recurrent       | 1-300 | 1-300           | 1-300 2001-2002           |
      | recurrent, 300, one more, again                        | recurrent       | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | recurrent, 300, one more, one more                     | recurrent       | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | recurrent, 300, one more, one less                     | recurrent       | 1-300 | 1-300 1001-1001 | 1-300                     |
      | recurrent, 300, one more, new end                      | recurrent       | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | recurrent, 300, one more, past the window              | recurrent       | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | recurrent, 300, one more, long branch                  | recurrent       | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | recurrent, 300, one more, halfway                      | recurrent       | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | recurrent, 300, one more, two tokens                   | recurrent       | 1-300 | 1-300 1001-1001 | 1-2                       |
      | recurrent, 300, one more, back                         | recurrent       | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | recurrent, 300, one less, again                        | recurrent       | 1-300 | 1-299           | 1-299                     |
      | recurrent, 300, one less, one more                     | recurrent       | 1-300 | 1-299           | 1-299 2001-2001           |
      | recurrent, 300, one less, one less                     | recurrent       | 1-300 | 1-299           | 1-298                     |
      | recurrent, 300, one less, new end                      | recurrent       | 1-300 | 1-299           | 1-295 2001-2006           |
      | recurrent, 300, one less, past the window              | recurrent       | 1-300 | 1-299           | 1-265 2001-2008           |
      | recurrent, 300, one less, long branch                  | recurrent       | 1-300 | 1-299           | 1-179 2001-2500           |
      | recurrent, 300, one less, halfway                      | recurrent       | 1-300 | 1-299           | 1-150 2001-2010           |
      | recurrent, 300, one less, two tokens                   | recurrent       | 1-300 | 1-299           | 1-2                       |
      | recurrent, 300, one less, back                         | recurrent       | 1-300 | 1-299           | 1-300 2001-2002           |
      | recurrent, 300, new end, again                         | recurrent       | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | recurrent, 300, new end, one more                      | recurrent       | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | recurrent, 300, new end, one less                      | recurrent       | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | recurrent, 300, new end, new end                       | recurrent       | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | recurrent, 300, new end, past the window               | recurrent       | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | recurrent, 300, new end, long branch                   | recurrent       | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | recurrent, 300, new end, halfway                       | recurrent       | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | recurrent, 300, new end, two tokens                    | recurrent       | 1-300 | 1-296 1001-1006 | 1-2                       |
      | recurrent, 300, new end, back                          | recurrent       | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | recurrent, 300, past the window, again                 | recurrent       | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | recurrent, 300, past the window, one more              | recurrent       | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | recurrent, 300, past the window, one less              | recurrent       | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | recurrent, 300, past the window, new end               | recurrent       | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | recurrent, 300, past the window, past the window       | recurrent       | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | recurrent, 300, past the window, long branch           | recurrent       | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | recurrent, 300, past the window, halfway               | recurrent       | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | recurrent, 300, past the window, two tokens            | recurrent       | 1-300 | 1-266 1001-1008 | 1-2                       |
      | recurrent, 300, past the window, back                  | recurrent       | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | recurrent, 300, long branch, again                     | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | recurrent, 300, long branch, one more                  | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | recurrent, 300, long branch, one less                  | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | recurrent, 300, long branch, new end                   | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | recurrent, 300, long branch, past the window           | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | recurrent, 300, long branch, long branch               | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | recurrent, 300, long branch, halfway                   | recurrent       | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | recurrent, 300, long branch, two tokens                | recurrent       | 1-300 | 1-180 1001-1500 | 1-2                       |
      | recurrent, 300, long branch, back                      | recurrent       | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | recurrent, 300, halfway, again                         | recurrent       | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | recurrent, 300, halfway, one more                      | recurrent       | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | recurrent, 300, halfway, one less                      | recurrent       | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | recurrent, 300, halfway, new end                       | recurrent       | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | recurrent, 300, halfway, past the window               | recurrent       | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | recurrent, 300, halfway, long branch                   | recurrent       | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | recurrent, 300, halfway, halfway                       | recurrent       | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | recurrent, 300, halfway, two tokens                    | recurrent       | 1-300 | 1-150 1001-1010 | 1-2                       |
      | recurrent, 300, halfway, back                          | recurrent       | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | recurrent, 300, two tokens, again                      | recurrent       | 1-300 | 1-2             | 1-2                       |
      | recurrent, 300, two tokens, one more                   | recurrent       | 1-300 | 1-2             | 1-2 2001-2001             |
      | recurrent, 300, two tokens, one less                   | recurrent       | 1-300 | 1-2             | 1-1                       |
      | recurrent, 300, two tokens, new end                    | recurrent       | 1-300 | 1-2             | 1-1 2001-2006             |
      | recurrent, 300, two tokens, past the window            | recurrent       | 1-300 | 1-2             | 1-1 2001-2008             |
      | recurrent, 300, two tokens, long branch                | recurrent       | 1-300 | 1-2             | 1-1 2001-2500             |
      | recurrent, 300, two tokens, halfway                    | recurrent       | 1-300 | 1-2             | 1-1 2001-2010             |
      | recurrent, 300, two tokens, two tokens                 | recurrent       | 1-300 | 1-2             | 1-2                       |
      | recurrent, 300, two tokens, back                       | recurrent       | 1-300 | 1-2             | 1-300 2001-2002           |
      | recurrent, 40, again, again                            | recurrent       | 1-40  | 1-40            | 1-40                      |
      | recurrent, 40, again, one more                         | recurrent       | 1-40  | 1-40            | 1-40 2001-2001            |
      | recurrent, 40, again, one less                         | recurrent       | 1-40  | 1-40            | 1-39                      |
      | recurrent, 40, again, new end                          | recurrent       | 1-40  | 1-40            | 1-36 2001-2006            |
      | recurrent, 40, again, past the window                  | recurrent       | 1-40  | 1-40            | 1-6 2001-2008             |
      | recurrent, 40, again, long branch                      | recurrent       | 1-40  | 1-40            | 1-24 2001-2500            |
      | recurrent, 40, again, halfway                          | recurrent       | 1-40  | 1-40            | 1-20 2001-2010            |
      | recurrent, 40, again, two tokens                       | recurrent       | 1-40  | 1-40            | 1-2                       |
      | recurrent, 40, again, back                             | recurrent       | 1-40  | 1-40            | 1-40 2001-2002            |
      | recurrent, 40, one more, again                         | recurrent       | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | recurrent, 40, one more, one more                      | recurrent       | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | recurrent, 40, one more, one less                      | recurrent       | 1-40  | 1-40 1001-1001  | 1-40                      |
      | recurrent, 40, one more, new end                       | recurrent       | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | recurrent, 40, one more, past the window               | recurrent       | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | recurrent, 40, one more, long branch                   | recurrent       | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | recurrent, 40, one more, halfway                       | recurrent       | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | recurrent, 40, one more, two tokens                    | recurrent       | 1-40  | 1-40 1001-1001  | 1-2                       |
      | recurrent, 40, one more, back                          | recurrent       | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | recurrent, 40, one less, again                         | recurrent       | 1-40  | 1-39            | 1-39                      |
      | recurrent, 40, one less, one more                      | recurrent       | 1-40  | 1-39            | 1-39 2001-2001            |
      | recurrent, 40, one less, one less                      | recurrent       | 1-40  | 1-39            | 1-38                      |
      | recurrent, 40, one less, new end                       | recurrent       | 1-40  | 1-39            | 1-35 2001-2006            |
      | recurrent, 40, one less, past the window               | recurrent       | 1-40  | 1-39            | 1-5 2001-2008             |
      | recurrent, 40, one less, long branch                   | recurrent       | 1-40  | 1-39            | 1-23 2001-2500            |
      | recurrent, 40, one less, halfway                       | recurrent       | 1-40  | 1-39            | 1-20 2001-2010            |
      | recurrent, 40, one less, two tokens                    | recurrent       | 1-40  | 1-39            | 1-2                       |
      | recurrent, 40, one less, back                          | recurrent       | 1-40  | 1-39            | 1-40 2001-2002            |
      | recurrent, 40, new end, again                          | recurrent       | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | recurrent, 40, new end, one more                       | recurrent       | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | recurrent, 40, new end, one less                       | recurrent       | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | recurrent, 40, new end, new end                        | recurrent       | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | recurrent, 40, new end, past the window                | recurrent       | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | recurrent, 40, new end, long branch                    | recurrent       | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | recurrent, 40, new end, halfway                        | recurrent       | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | recurrent, 40, new end, two tokens                     | recurrent       | 1-40  | 1-36 1001-1006  | 1-2                       |
      | recurrent, 40, new end, back                           | recurrent       | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | recurrent, 40, past the window, again                  | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | recurrent, 40, past the window, one more               | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | recurrent, 40, past the window, one less               | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | recurrent, 40, past the window, new end                | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | recurrent, 40, past the window, past the window        | recurrent       | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | recurrent, 40, past the window, long branch            | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | recurrent, 40, past the window, halfway                | recurrent       | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | recurrent, 40, past the window, two tokens             | recurrent       | 1-40  | 1-6 1001-1008   | 1-2                       |
      | recurrent, 40, past the window, back                   | recurrent       | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | recurrent, 40, long branch, again                      | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | recurrent, 40, long branch, one more                   | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | recurrent, 40, long branch, one less                   | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | recurrent, 40, long branch, new end                    | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | recurrent, 40, long branch, past the window            | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | recurrent, 40, long branch, long branch                | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | recurrent, 40, long branch, halfway                    | recurrent       | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | recurrent, 40, long branch, two tokens                 | recurrent       | 1-40  | 1-24 1001-1500  | 1-2                       |
      | recurrent, 40, long branch, back                       | recurrent       | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | recurrent, 40, halfway, again                          | recurrent       | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | recurrent, 40, halfway, one more                       | recurrent       | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | recurrent, 40, halfway, one less                       | recurrent       | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | recurrent, 40, halfway, new end                        | recurrent       | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | recurrent, 40, halfway, past the window                | recurrent       | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | recurrent, 40, halfway, long branch                    | recurrent       | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | recurrent, 40, halfway, halfway                        | recurrent       | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | recurrent, 40, halfway, two tokens                     | recurrent       | 1-40  | 1-20 1001-1010  | 1-2                       |
      | recurrent, 40, halfway, back                           | recurrent       | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | recurrent, 40, two tokens, again                       | recurrent       | 1-40  | 1-2             | 1-2                       |
      | recurrent, 40, two tokens, one more                    | recurrent       | 1-40  | 1-2             | 1-2 2001-2001             |
      | recurrent, 40, two tokens, one less                    | recurrent       | 1-40  | 1-2             | 1-1                       |
      | recurrent, 40, two tokens, new end                     | recurrent       | 1-40  | 1-2             | 1-1 2001-2006             |
      | recurrent, 40, two tokens, past the window             | recurrent       | 1-40  | 1-2             | 1-1 2001-2008             |
      | recurrent, 40, two tokens, long branch                 | recurrent       | 1-40  | 1-2             | 1-1 2001-2500             |
      | recurrent, 40, two tokens, halfway                     | recurrent       | 1-40  | 1-2             | 1-1 2001-2010             |
      | recurrent, 40, two tokens, two tokens                  | recurrent       | 1-40  | 1-2             | 1-2                       |
      | recurrent, 40, two tokens, back                        | recurrent       | 1-40  | 1-2             | 1-40 2001-2002            |
      | recurrent, 2, again, again                             | recurrent       | 1-2   | 1-2             | 1-2                       |
      | recurrent, 2, again, one more                          | recurrent       | 1-2   | 1-2             | 1-2 2001-2001             |
      | recurrent, 2, again, one less                          | recurrent       | 1-2   | 1-2             | 1-1                       |
      | recurrent, 2, again, new end                           | recurrent       | 1-2   | 1-2             | 1-1 2001-2006             |
      | recurrent, 2, again, past the window                   | recurrent       | 1-2   | 1-2             | 1-1 2001-2008             |
      | recurrent, 2, again, long branch                       | recurrent       | 1-2   | 1-2             | 1-1 2001-2500             |
      | recurrent, 2, again, halfway                           | recurrent       | 1-2   | 1-2             | 1-1 2001-2010             |
      | recurrent, 2, again, two tokens                        | recurrent       | 1-2   | 1-2             | 1-2                       |
      | recurrent, 2, again, back                              | recurrent       | 1-2   | 1-2             | 1-2 2001-2002             |
      | recurrent, 2, one more, again                          | recurrent       | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | recurrent, 2, one more, one more                       | recurrent       | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | recurrent, 2, one more, one less                       | recurrent       | 1-2   | 1-2 1001-1001   | 1-2                       |
      | recurrent, 2, one more, new end                        | recurrent       | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | recurrent, 2, one more, past the window                | recurrent       | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | recurrent, 2, one more, long branch                    | recurrent       | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | recurrent, 2, one more, halfway                        | recurrent       | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | recurrent, 2, one more, two tokens                     | recurrent       | 1-2   | 1-2 1001-1001   | 1-2                       |
      | recurrent, 2, one more, back                           | recurrent       | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | recurrent, 2, one less, again                          | recurrent       | 1-2   | 1-1             | 1-1                       |
      | recurrent, 2, one less, one more                       | recurrent       | 1-2   | 1-1             | 1-1 2001-2001             |
      | recurrent, 2, one less, one less                       | recurrent       | 1-2   | 1-1             | 1-1                       |
      | recurrent, 2, one less, new end                        | recurrent       | 1-2   | 1-1             | 1-1 2001-2006             |
      | recurrent, 2, one less, past the window                | recurrent       | 1-2   | 1-1             | 1-1 2001-2008             |
      | recurrent, 2, one less, long branch                    | recurrent       | 1-2   | 1-1             | 1-1 2001-2500             |
      | recurrent, 2, one less, halfway                        | recurrent       | 1-2   | 1-1             | 1-1 2001-2010             |
      | recurrent, 2, one less, two tokens                     | recurrent       | 1-2   | 1-1             | 1-1                       |
      | recurrent, 2, one less, back                           | recurrent       | 1-2   | 1-1             | 1-2 2001-2002             |
      | recurrent, 2, new end, again                           | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | recurrent, 2, new end, one more                        | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | recurrent, 2, new end, one less                        | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | recurrent, 2, new end, new end                         | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | recurrent, 2, new end, past the window                 | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | recurrent, 2, new end, long branch                     | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | recurrent, 2, new end, halfway                         | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | recurrent, 2, new end, two tokens                      | recurrent       | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | recurrent, 2, new end, back                            | recurrent       | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | recurrent, 2, past the window, again                   | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | recurrent, 2, past the window, one more                | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | recurrent, 2, past the window, one less                | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | recurrent, 2, past the window, new end                 | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | recurrent, 2, past the window, past the window         | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | recurrent, 2, past the window, long branch             | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | recurrent, 2, past the window, halfway                 | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | recurrent, 2, past the window, two tokens              | recurrent       | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | recurrent, 2, past the window, back                    | recurrent       | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | recurrent, 2, long branch, again                       | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | recurrent, 2, long branch, one more                    | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | recurrent, 2, long branch, one less                    | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | recurrent, 2, long branch, new end                     | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | recurrent, 2, long branch, past the window             | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | recurrent, 2, long branch, long branch                 | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | recurrent, 2, long branch, halfway                     | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | recurrent, 2, long branch, two tokens                  | recurrent       | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | recurrent, 2, long branch, back                        | recurrent       | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | recurrent, 2, halfway, again                           | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | recurrent, 2, halfway, one more                        | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | recurrent, 2, halfway, one less                        | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | recurrent, 2, halfway, new end                         | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | recurrent, 2, halfway, past the window                 | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | recurrent, 2, halfway, long branch                     | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | recurrent, 2, halfway, halfway                         | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | recurrent, 2, halfway, two tokens                      | recurrent       | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | recurrent, 2, halfway, back                            | recurrent       | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | recurrent, 2, two tokens, again                        | recurrent       | 1-2   | 1-2             | 1-2                       |
      | recurrent, 2, two tokens, one more                     | recurrent       | 1-2   | 1-2             | 1-2 2001-2001             |
      | recurrent, 2, two tokens, one less                     | recurrent       | 1-2   | 1-2             | 1-1                       |
      | recurrent, 2, two tokens, new end                      | recurrent       | 1-2   | 1-2             | 1-1 2001-2006             |
      | recurrent, 2, two tokens, past the window              | recurrent       | 1-2   | 1-2             | 1-1 2001-2008             |
      | recurrent, 2, two tokens, long branch                  | recurrent       | 1-2   | 1-2             | 1-1 2001-2500             |
      | recurrent, 2, two tokens, halfway                      | recurrent       | 1-2   | 1-2             | 1-1 2001-2010             |
      | recurrent, 2, two tokens, two tokens                   | recurrent       | 1-2   | 1-2             | 1-2                       |
      | recurrent, 2, two tokens, back                         | recurrent       | 1-2   | 1-2             | 1-2 2001-2002             |
      | hybrid, 300, again, again                              | hybrid          | 1-300 | 1-300           | 1-300                     |
      | hybrid, 300, again, one more                           | hybrid          | 1-300 | 1-300           | 1-300 2001-2001           |
      | hybrid, 300, again, one less                           | hybrid          | 1-300 | 1-300           | 1-299                     |
      | hybrid, 300, again, new end                            | hybrid          | 1-300 | 1-300           | 1-296 2001-2006           |
      | hybrid, 300, again, past the window                    | hybrid          | 1-300 | 1-300           | 1-266 2001-2008           |
      | hybrid, 300, again, long branch                        | hybrid          | 1-300 | 1-300           | 1-180 2001-2500           |
      | hybrid, 300, again, halfway                            | hybrid          | 1-300 | 1-300           | 1-150 2001-2010           |
      | hybrid, 300, again, two tokens                         | hybrid          | 1-300 | 1-300           | 1-2                       |
      | hybrid, 300, again, back                               | hybrid          | 1-300 | 1-300           | 1-300 2001-2002           |
      | hybrid, 300, one more, again                           | hybrid          | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | hybrid, 300, one more, one more                        | hybrid          | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | hybrid, 300, one more, one less                        | hybrid          | 1-300 | 1-300 1001-1001 | 1-300                     |
      | hybrid, 300, one more, new end                         | hybrid          | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | hybrid, 300, one more, past the window                 | hybrid          | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | hybrid, 300, one more, long branch                     | hybrid          | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | hybrid, 300, one more, halfway                         | hybrid          | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | hybrid, 300, one more, two tokens                      | hybrid          | 1-300 | 1-300 1001-1001 | 1-2                       |
      | hybrid, 300, one more, back                            | hybrid          | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | hybrid, 300, one less, again                           | hybrid          | 1-300 | 1-299           | 1-299                     |
      | hybrid, 300, one less, one more                        | hybrid          | 1-300 | 1-299           | 1-299 2001-2001           |
      | hybrid, 300, one less, one less                        | hybrid          | 1-300 | 1-299           | 1-298                     |
      | hybrid, 300, one less, new end                         | hybrid          | 1-300 | 1-299           | 1-295 2001-2006           |
      | hybrid, 300, one less, past the window                 | hybrid          | 1-300 | 1-299           | 1-265 2001-2008           |
      | hybrid, 300, one less, long branch                     | hybrid          | 1-300 | 1-299           | 1-179 2001-2500           |
      | hybrid, 300, one less, halfway                         | hybrid          | 1-300 | 1-299           | 1-150 2001-2010           |
      | hybrid, 300, one less, two tokens                      | hybrid          | 1-300 | 1-299           | 1-2                       |
      | hybrid, 300, one less, back                            | hybrid          | 1-300 | 1-299           | 1-300 2001-2002           |
      | hybrid, 300, new end, again                            | hybrid          | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | hybrid, 300, new end, one more                         | hybrid          | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | hybrid, 300, new end, one less                         | hybrid          | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | hybrid, 300, new end, new end                          | hybrid          | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | hybrid, 300, new end, past the window                  | hybrid          | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | hybrid, 300, new end, long branch                      | hybrid          | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | hybrid, 300, new end, halfway                          | hybrid          | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | hybrid, 300, new end, two tokens                       | hybrid          | 1-300 | 1-296 1001-1006 | 1-2                       |
      | hybrid, 300, new end, back                             | hybrid          | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | hybrid, 300, past the window, again                    | hybrid          | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | hybrid, 300, past the window, one more                 | hybrid          | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | hybrid, 300, past the window, one less                 | hybrid          | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | hybrid, 300, past the window, new end                  | hybrid          | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | hybrid, 300, past the window, past the window          | hybrid          | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | hybrid, 300, past the window, long branch              | hybrid          | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | hybrid, 300, past the window, halfway                  | hybrid          | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | hybrid, 300, past the window, two tokens               | hybrid          | 1-300 | 1-266 1001-1008 | 1-2                       |
      | hybrid, 300, past the window, back                     | hybrid          | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | hybrid, 300, long branch, again                        | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | hybrid, 300, long branch, one more                     | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | hybrid, 300, long branch, one less                     | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | hybrid, 300, long branch, new end                      | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | hybrid, 300, long branch, past the window              | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | hybrid, 300, long branch, long branch                  | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | hybrid, 300, long branch, halfway                      | hybrid          | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | hybrid, 300, long branch, two tokens                   | hybrid          | 1-300 | 1-180 1001-1500 | 1-2                       |
      | hybrid, 300, long branch, back                         | hybrid          | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | hybrid, 300, halfway, again                            | hybrid          | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | hybrid, 300, halfway, one more                         | hybrid          | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | hybrid, 300, halfway, one less                         | hybrid          | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | hybrid, 300, halfway, new end                          | hybrid          | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | hybrid, 300, halfway, past the window                  | hybrid          | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | hybrid, 300, halfway, long branch                      | hybrid          | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | hybrid, 300, halfway, halfway                          | hybrid          | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | hybrid, 300, halfway, two tokens                       | hybrid          | 1-300 | 1-150 1001-1010 | 1-2                       |
      | hybrid, 300, halfway, back                             | hybrid          | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | hybrid, 300, two tokens, again                         | hybrid          | 1-300 | 1-2             | 1-2                       |
      | hybrid, 300, two tokens, one more                      | hybrid          | 1-300 | 1-2             | 1-2 2001-2001             |
      | hybrid, 300, two tokens, one less                      | hybrid          | 1-300 | 1-2             | 1-1                       |
      | hybrid, 300, two tokens, new end                       | hybrid          | 1-300 | 1-2             | 1-1 2001-2006             |
      | hybrid, 300, two tokens, past the window               | hybrid          | 1-300 | 1-2             | 1-1 2001-2008             |
      | hybrid, 300, two tokens, long branch                   | hybrid          | 1-300 | 1-2             | 1-1 2001-2500             |
      | hybrid, 300, two tokens, halfway                       | hybrid          | 1-300 | 1-2             | 1-1 2001-2010             |
      | hybrid, 300, two tokens, two tokens                    | hybrid          | 1-300 | 1-2             | 1-2                       |
      | hybrid, 300, two tokens, back                          | hybrid          | 1-300 | 1-2             | 1-300 2001-2002           |
      | hybrid, 40, again, again                               | hybrid          | 1-40  | 1-40            | 1-40                      |
      | hybrid, 40, again, one more                            | hybrid          | 1-40  | 1-40            | 1-40 2001-2001            |
      | hybrid, 40, again, one less                            | hybrid          | 1-40  | 1-40            | 1-39                      |
      | hybrid, 40, again, new end                             | hybrid          | 1-40  | 1-40            | 1-36 2001-2006            |
      | hybrid, 40, again, past the window                     | hybrid          | 1-40  | 1-40            | 1-6 2001-2008             |
      | hybrid, 40, again, long branch                         | hybrid          | 1-40  | 1-40            | 1-24 2001-2500            |
      | hybrid, 40, again, halfway                             | hybrid          | 1-40  | 1-40            | 1-20 2001-2010            |
      | hybrid, 40, again, two tokens                          | hybrid          | 1-40  | 1-40            | 1-2                       |
      | hybrid, 40, again, back                                | hybrid          | 1-40  | 1-40            | 1-40 2001-2002            |
      | hybrid, 40, one more, again                            | hybrid          | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | hybrid, 40, one more, one more                         | hybrid          | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | hybrid, 40, one more, one less                         | hybrid          | 1-40  | 1-40 1001-1001  | 1-40                      |
      | hybrid, 40, one more, new end                          | hybrid          | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | hybrid, 40, one more, past the window                  | hybrid          | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | hybrid, 40, one more, long branch                      | hybrid          | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | hybrid, 40, one more, halfway                          | hybrid          | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | hybrid, 40, one more, two tokens                       | hybrid          | 1-40  | 1-40 1001-1001  | 1-2                       |
      | hybrid, 40, one more, back                             | hybrid          | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | hybrid, 40, one less, again                            | hybrid          | 1-40  | 1-39            | 1-39                      |
      | hybrid, 40, one less, one more                         | hybrid          | 1-40  | 1-39            | 1-39 2001-2001            |
      | hybrid, 40, one less, one less                         | hybrid          | 1-40  | 1-39            | 1-38                      |
      | hybrid, 40, one less, new end                          | hybrid          | 1-40  | 1-39            | 1-35 2001-2006            |
      | hybrid, 40, one less, past the window                  | hybrid          | 1-40  | 1-39            | 1-5 2001-2008             |
      | hybrid, 40, one less, long branch                      | hybrid          | 1-40  | 1-39            | 1-23 2001-2500            |
      | hybrid, 40, one less, halfway                          | hybrid          | 1-40  | 1-39            | 1-20 2001-2010            |
      | hybrid, 40, one less, two tokens                       | hybrid          | 1-40  | 1-39            | 1-2                       |
      | hybrid, 40, one less, back                             | hybrid          | 1-40  | 1-39            | 1-40 2001-2002            |
      | hybrid, 40, new end, again                             | hybrid          | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | hybrid, 40, new end, one more                          | hybrid          | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | hybrid, 40, new end, one less                          | hybrid          | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | hybrid, 40, new end, new end                           | hybrid          | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | hybrid, 40, new end, past the window                   | hybrid          | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | hybrid, 40, new end, long branch                       | hybrid          | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | hybrid, 40, new end, halfway                           | hybrid          | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | hybrid, 40, new end, two tokens                        | hybrid          | 1-40  | 1-36 1001-1006  | 1-2                       |
      | hybrid, 40, new end, back                              | hybrid          | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | hybrid, 40, past the window, again                     | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | hybrid, 40, past the window, one more                  | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | hybrid, 40, past the window, one less                  | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | hybrid, 40, past the window, new end                   | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | hybrid, 40, past the window, past the window           | hybrid          | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | hybrid, 40, past the window, long branch               | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | hybrid, 40, past the window, halfway                   | hybrid          | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | hybrid, 40, past the window, two tokens                | hybrid          | 1-40  | 1-6 1001-1008   | 1-2                       |
      | hybrid, 40, past the window, back                      | hybrid          | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | hybrid, 40, long branch, again                         | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | hybrid, 40, long branch, one more                      | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | hybrid, 40, long branch, one less                      | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | hybrid, 40, long branch, new end                       | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | hybrid, 40, long branch, past the window               | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | hybrid, 40, long branch, long branch                   | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | hybrid, 40, long branch, halfway                       | hybrid          | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | hybrid, 40, long branch, two tokens                    | hybrid          | 1-40  | 1-24 1001-1500  | 1-2                       |
      | hybrid, 40, long branch, back                          | hybrid          | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | hybrid, 40, halfway, again                             | hybrid          | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | hybrid, 40, halfway, one more                          | hybrid          | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | hybrid, 40, halfway, one less                          | hybrid          | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | hybrid, 40, halfway, new end                           | hybrid          | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | hybrid, 40, halfway, past the window                   | hybrid          | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | hybrid, 40, halfway, long branch                       | hybrid          | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | hybrid, 40, halfway, halfway                           | hybrid          | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | hybrid, 40, halfway, two tokens                        | hybrid          | 1-40  | 1-20 1001-1010  | 1-2                       |
      | hybrid, 40, halfway, back                              | hybrid          | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | hybrid, 40, two tokens, again                          | hybrid          | 1-40  | 1-2             | 1-2                       |
      | hybrid, 40, two tokens, one more                       | hybrid          | 1-40  | 1-2             | 1-2 2001-2001             |
      | hybrid, 40, two tokens, one less                       | hybrid          | 1-40  | 1-2             | 1-1                       |
      | hybrid, 40, two tokens, new end                        | hybrid          | 1-40  | 1-2             | 1-1 2001-2006             |
      | hybrid, 40, two tokens, past the window                | hybrid          | 1-40  | 1-2             | 1-1 2001-2008             |
      | hybrid, 40, two tokens, long branch                    | hybrid          | 1-40  | 1-2             | 1-1 2001-2500             |
      | hybrid, 40, two tokens, halfway                        | hybrid          | 1-40  | 1-2             | 1-1 2001-2010             |
      | hybrid, 40, two tokens, two tokens                     | hybrid          | 1-40  | 1-2             | 1-2                       |
      | hybrid, 40, two tokens, back                           | hybrid          | 1-40  | 1-2             | 1-40 2001-2002            |
      | hybrid, 2, again, again                                | hybrid          | 1-2   | 1-2             | 1-2                       |
      | hybrid, 2, again, one more                             | hybrid          | 1-2   | 1-2             | 1-2 2001-2001             |
      | hybrid, 2, again, one less                             | hybrid          | 1-2   | 1-2             | 1-1                       |
      | hybrid, 2, again, new end                              | hybrid          | 1-2   | 1-2             | 1-1 2001-2006             |
      | hybrid, 2, again, past the window                      | hybrid          | 1-2   | 1-2             | 1-1 2001-2008             |
      | hybrid, 2, again, long branch                          | hybrid          | 1-2   | 1-2             | 1-1 2001-2500             |
      | hybrid, 2, again, halfway                              | hybrid          | 1-2   | 1-2             | 1-1 2001-2010             |
      | hybrid, 2, again, two tokens                           | hybrid          | 1-2   | 1-2             | 1-2                       |
      | hybrid, 2, again, back                                 | hybrid          | 1-2   | 1-2             | 1-2 2001-2002             |
      | hybrid, 2, one more, again                             | hybrid          | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | hybrid, 2, one more, one more                          | hybrid          | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | hybrid, 2, one more, one less                          | hybrid          | 1-2   | 1-2 1001-1001   | 1-2                       |
      | hybrid, 2, one more, new end                           | hybrid          | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | hybrid, 2, one more, past the window                   | hybrid          | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | hybrid, 2, one more, long branch                       | hybrid          | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | hybrid, 2, one more, halfway                           | hybrid          | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | hybrid, 2, one more, two tokens                        | hybrid          | 1-2   | 1-2 1001-1001   | 1-2                       |
      | hybrid, 2, one more, back                              | hybrid          | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | hybrid, 2, one less, again                             | hybrid          | 1-2   | 1-1             | 1-1                       |
      | hybrid, 2, one less, one more                          | hybrid          | 1-2   | 1-1             | 1-1 2001-2001             |
      | hybrid, 2, one less, one less                          | hybrid          | 1-2   | 1-1             | 1-1                       |
      | hybrid, 2, one less, new end                           | hybrid          | 1-2   | 1-1             | 1-1 2001-2006             |
      | hybrid, 2, one less, past the window                   | hybrid          | 1-2   | 1-1             | 1-1 2001-2008             |
      | hybrid, 2, one less, long branch                       | hybrid          | 1-2   | 1-1             | 1-1 2001-2500             |
      | hybrid, 2, one less, halfway                           | hybrid          | 1-2   | 1-1             | 1-1 2001-2010             |
      | hybrid, 2, one less, two tokens                        | hybrid          | 1-2   | 1-1             | 1-1                       |
      | hybrid, 2, one less, back                              | hybrid          | 1-2   | 1-1             | 1-2 2001-2002             |
      | hybrid, 2, new end, again                              | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | hybrid, 2, new end, one more                           | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | hybrid, 2, new end, one less                           | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | hybrid, 2, new end, new end                            | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | hybrid, 2, new end, past the window                    | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | hybrid, 2, new end, long branch                        | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | hybrid, 2, new end, halfway                            | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | hybrid, 2, new end, two tokens                         | hybrid          | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | hybrid, 2, new end, back                               | hybrid          | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | hybrid, 2, past the window, again                      | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | hybrid, 2, past the window, one more                   | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | hybrid, 2, past the window, one less                   | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | hybrid, 2, past the window, new end                    | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | hybrid, 2, past the window, past the window            | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | hybrid, 2, past the window, long branch                | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | hybrid, 2, past the window, halfway                    | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | hybrid, 2, past the window, two tokens                 | hybrid          | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | hybrid, 2, past the window, back                       | hybrid          | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | hybrid, 2, long branch, again                          | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | hybrid, 2, long branch, one more                       | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | hybrid, 2, long branch, one less                       | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | hybrid, 2, long branch, new end                        | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | hybrid, 2, long branch, past the window                | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | hybrid, 2, long branch, long branch                    | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | hybrid, 2, long branch, halfway                        | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | hybrid, 2, long branch, two tokens                     | hybrid          | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | hybrid, 2, long branch, back                           | hybrid          | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | hybrid, 2, halfway, again                              | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | hybrid, 2, halfway, one more                           | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | hybrid, 2, halfway, one less                           | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | hybrid, 2, halfway, new end                            | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | hybrid, 2, halfway, past the window                    | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | hybrid, 2, halfway, long branch                        | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | hybrid, 2, halfway, halfway                            | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | hybrid, 2, halfway, two tokens                         | hybrid          | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | hybrid, 2, halfway, back                               | hybrid          | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | hybrid, 2, two tokens, again                           | hybrid          | 1-2   | 1-2             | 1-2                       |
      | hybrid, 2, two tokens, one more                        | hybrid          | 1-2   | 1-2             | 1-2 2001-2001             |
      | hybrid, 2, two tokens, one less                        | hybrid          | 1-2   | 1-2             | 1-1                       |
      | hybrid, 2, two tokens, new end                         | hybrid          | 1-2   | 1-2             | 1-1 2001-2006             |
      | hybrid, 2, two tokens, past the window                 | hybrid          | 1-2   | 1-2             | 1-1 2001-2008             |
      | hybrid, 2, two tokens, long branch                     | hybrid          | 1-2   | 1-2             | 1-1 2001-2500             |
      | hybrid, 2, two tokens, halfway                         | hybrid          | 1-2   | 1-2             | 1-1 2001-2010             |
      | hybrid, 2, two tokens, two tokens                      | hybrid          | 1-2   | 1-2             | 1-2                       |
      | hybrid, 2, two tokens, back                            | hybrid          | 1-2   | 1-2             | 1-2 2001-2002             |
      | delta-net, 40, again, again                            | delta-net       | 1-40  | 1-40            | 1-40                      |
      | delta-net, 40, again, one more                         | delta-net       | 1-40  | 1-40            | 1-40 2001-2001            |
      | delta-net, 40, again, one less                         | delta-net       | 1-40  | 1-40            | 1-39                      |
      | delta-net, 40, again, new end                          | delta-net       | 1-40  | 1-40            | 1-36 2001-2006            |
      | delta-net, 40, again, past the window                  | delta-net       | 1-40  | 1-40            | 1-6 2001-2008             |
      | delta-net, 40, again, long branch                      | delta-net       | 1-40  | 1-40            | 1-24 2001-2500            |
      | delta-net, 40, again, halfway                          | delta-net       | 1-40  | 1-40            | 1-20 2001-2010            |
      | delta-net, 40, again, two tokens                       | delta-net       | 1-40  | 1-40            | 1-2                       |
      | delta-net, 40, again, back                             | delta-net       | 1-40  | 1-40            | 1-40 2001-2002            |
      | delta-net, 40, one more, again                         | delta-net       | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | delta-net, 40, one more, one more                      | delta-net       | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | delta-net, 40, one more, one less                      | delta-net       | 1-40  | 1-40 1001-1001  | 1-40                      |
      | delta-net, 40, one more, new end                       | delta-net       | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | delta-net, 40, one more, past the window               | delta-net       | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | delta-net, 40, one more, long branch                   | delta-net       | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | delta-net, 40, one more, halfway                       | delta-net       | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | delta-net, 40, one more, two tokens                    | delta-net       | 1-40  | 1-40 1001-1001  | 1-2                       |
      | delta-net, 40, one more, back                          | delta-net       | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | delta-net, 40, one less, again                         | delta-net       | 1-40  | 1-39            | 1-39                      |
      | delta-net, 40, one less, one more                      | delta-net       | 1-40  | 1-39            | 1-39 2001-2001            |
      | delta-net, 40, one less, one less                      | delta-net       | 1-40  | 1-39            | 1-38                      |
      | delta-net, 40, one less, new end                       | delta-net       | 1-40  | 1-39            | 1-35 2001-2006            |
      | delta-net, 40, one less, past the window               | delta-net       | 1-40  | 1-39            | 1-5 2001-2008             |
      | delta-net, 40, one less, long branch                   | delta-net       | 1-40  | 1-39            | 1-23 2001-2500            |
      | delta-net, 40, one less, halfway                       | delta-net       | 1-40  | 1-39            | 1-20 2001-2010            |
      | delta-net, 40, one less, two tokens                    | delta-net       | 1-40  | 1-39            | 1-2                       |
      | delta-net, 40, one less, back                          | delta-net       | 1-40  | 1-39            | 1-40 2001-2002            |
      | delta-net, 40, new end, again                          | delta-net       | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | delta-net, 40, new end, one more                       | delta-net       | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | delta-net, 40, new end, one less                       | delta-net       | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | delta-net, 40, new end, new end                        | delta-net       | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | delta-net, 40, new end, past the window                | delta-net       | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | delta-net, 40, new end, long branch                    | delta-net       | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | delta-net, 40, new end, halfway                        | delta-net       | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | delta-net, 40, new end, two tokens                     | delta-net       | 1-40  | 1-36 1001-1006  | 1-2                       |
      | delta-net, 40, new end, back                           | delta-net       | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | delta-net, 40, past the window, again                  | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | delta-net, 40, past the window, one more               | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | delta-net, 40, past the window, one less               | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | delta-net, 40, past the window, new end                | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | delta-net, 40, past the window, past the window        | delta-net       | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | delta-net, 40, past the window, long branch            | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | delta-net, 40, past the window, halfway                | delta-net       | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | delta-net, 40, past the window, two tokens             | delta-net       | 1-40  | 1-6 1001-1008   | 1-2                       |
      | delta-net, 40, past the window, back                   | delta-net       | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | delta-net, 40, long branch, again                      | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | delta-net, 40, long branch, one more                   | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | delta-net, 40, long branch, one less                   | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | delta-net, 40, long branch, new end                    | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | delta-net, 40, long branch, past the window            | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | delta-net, 40, long branch, long branch                | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | delta-net, 40, long branch, halfway                    | delta-net       | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | delta-net, 40, long branch, two tokens                 | delta-net       | 1-40  | 1-24 1001-1500  | 1-2                       |
      | delta-net, 40, long branch, back                       | delta-net       | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | delta-net, 40, halfway, again                          | delta-net       | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | delta-net, 40, halfway, one more                       | delta-net       | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | delta-net, 40, halfway, one less                       | delta-net       | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | delta-net, 40, halfway, new end                        | delta-net       | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | delta-net, 40, halfway, past the window                | delta-net       | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | delta-net, 40, halfway, long branch                    | delta-net       | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | delta-net, 40, halfway, halfway                        | delta-net       | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | delta-net, 40, halfway, two tokens                     | delta-net       | 1-40  | 1-20 1001-1010  | 1-2                       |
      | delta-net, 40, halfway, back                           | delta-net       | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | delta-net, 40, two tokens, again                       | delta-net       | 1-40  | 1-2             | 1-2                       |
      | delta-net, 40, two tokens, one more                    | delta-net       | 1-40  | 1-2             | 1-2 2001-2001             |
      | delta-net, 40, two tokens, one less                    | delta-net       | 1-40  | 1-2             | 1-1                       |
      | delta-net, 40, two tokens, new end                     | delta-net       | 1-40  | 1-2             | 1-1 2001-2006             |
      | delta-net, 40, two tokens, past the window             | delta-net       | 1-40  | 1-2             | 1-1 2001-2008             |
      | delta-net, 40, two tokens, long branch                 | delta-net       | 1-40  | 1-2             | 1-1 2001-2500             |
      | delta-net, 40, two tokens, halfway                     | delta-net       | 1-40  | 1-2             | 1-1 2001-2010             |
      | delta-net, 40, two tokens, two tokens                  | delta-net       | 1-40  | 1-2             | 1-2                       |
      | delta-net, 40, two tokens, back                        | delta-net       | 1-40  | 1-2             | 1-40 2001-2002            |
      | delta-net, 2, again, again                             | delta-net       | 1-2   | 1-2             | 1-2                       |
      | delta-net, 2, again, one more                          | delta-net       | 1-2   | 1-2             | 1-2 2001-2001             |
      | delta-net, 2, again, one less                          | delta-net       | 1-2   | 1-2             | 1-1                       |
      | delta-net, 2, again, new end                           | delta-net       | 1-2   | 1-2             | 1-1 2001-2006             |
      | delta-net, 2, again, past the window                   | delta-net       | 1-2   | 1-2             | 1-1 2001-2008             |
      | delta-net, 2, again, long branch                       | delta-net       | 1-2   | 1-2             | 1-1 2001-2500             |
      | delta-net, 2, again, halfway                           | delta-net       | 1-2   | 1-2             | 1-1 2001-2010             |
      | delta-net, 2, again, two tokens                        | delta-net       | 1-2   | 1-2             | 1-2                       |
      | delta-net, 2, again, back                              | delta-net       | 1-2   | 1-2             | 1-2 2001-2002             |
      | delta-net, 2, one more, again                          | delta-net       | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | delta-net, 2, one more, one more                       | delta-net       | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | delta-net, 2, one more, one less                       | delta-net       | 1-2   | 1-2 1001-1001   | 1-2                       |
      | delta-net, 2, one more, new end                        | delta-net       | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | delta-net, 2, one more, past the window                | delta-net       | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | delta-net, 2, one more, long branch                    | delta-net       | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | delta-net, 2, one more, halfway                        | delta-net       | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | delta-net, 2, one more, two tokens                     | delta-net       | 1-2   | 1-2 1001-1001   | 1-2                       |
      | delta-net, 2, one more, back                           | delta-net       | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | delta-net, 2, one less, again                          | delta-net       | 1-2   | 1-1             | 1-1                       |
      | delta-net, 2, one less, one more                       | delta-net       | 1-2   | 1-1             | 1-1 2001-2001             |
      | delta-net, 2, one less, one less                       | delta-net       | 1-2   | 1-1             | 1-1                       |
      | delta-net, 2, one less, new end                        | delta-net       | 1-2   | 1-1             | 1-1 2001-2006             |
      | delta-net, 2, one less, past the window                | delta-net       | 1-2   | 1-1             | 1-1 2001-2008             |
      | delta-net, 2, one less, long branch                    | delta-net       | 1-2   | 1-1             | 1-1 2001-2500             |
      | delta-net, 2, one less, halfway                        | delta-net       | 1-2   | 1-1             | 1-1 2001-2010             |
      | delta-net, 2, one less, two tokens                     | delta-net       | 1-2   | 1-1             | 1-1                       |
      | delta-net, 2, one less, back                           | delta-net       | 1-2   | 1-1             | 1-2 2001-2002             |
      | delta-net, 2, new end, again                           | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | delta-net, 2, new end, one more                        | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | delta-net, 2, new end, one less                        | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | delta-net, 2, new end, new end                         | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | delta-net, 2, new end, past the window                 | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | delta-net, 2, new end, long branch                     | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | delta-net, 2, new end, halfway                         | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | delta-net, 2, new end, two tokens                      | delta-net       | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | delta-net, 2, new end, back                            | delta-net       | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | delta-net, 2, past the window, again                   | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | delta-net, 2, past the window, one more                | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | delta-net, 2, past the window, one less                | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | delta-net, 2, past the window, new end                 | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | delta-net, 2, past the window, past the window         | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | delta-net, 2, past the window, long branch             | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | delta-net, 2, past the window, halfway                 | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | delta-net, 2, past the window, two tokens              | delta-net       | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | delta-net, 2, past the window, back                    | delta-net       | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | delta-net, 2, long branch, again                       | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | delta-net, 2, long branch, one more                    | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | delta-net, 2, long branch, one less                    | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | delta-net, 2, long branch, new end                     | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | delta-net, 2, long branch, past the window             | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | delta-net, 2, long branch, long branch                 | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | delta-net, 2, long branch, halfway                     | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | delta-net, 2, long branch, two tokens                  | delta-net       | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | delta-net, 2, long branch, back                        | delta-net       | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | delta-net, 2, halfway, again                           | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | delta-net, 2, halfway, one more                        | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | delta-net, 2, halfway, one less                        | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | delta-net, 2, halfway, new end                         | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | delta-net, 2, halfway, past the window                 | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | delta-net, 2, halfway, long branch                     | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | delta-net, 2, halfway, halfway                         | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | delta-net, 2, halfway, two tokens                      | delta-net       | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | delta-net, 2, halfway, back                            | delta-net       | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | delta-net, 2, two tokens, again                        | delta-net       | 1-2   | 1-2             | 1-2                       |
      | delta-net, 2, two tokens, one more                     | delta-net       | 1-2   | 1-2             | 1-2 2001-2001             |
      | delta-net, 2, two tokens, one less                     | delta-net       | 1-2   | 1-2             | 1-1                       |
      | delta-net, 2, two tokens, new end                      | delta-net       | 1-2   | 1-2             | 1-1 2001-2006             |
      | delta-net, 2, two tokens, past the window              | delta-net       | 1-2   | 1-2             | 1-1 2001-2008             |
      | delta-net, 2, two tokens, long branch                  | delta-net       | 1-2   | 1-2             | 1-1 2001-2500             |
      | delta-net, 2, two tokens, halfway                      | delta-net       | 1-2   | 1-2             | 1-1 2001-2010             |
      | delta-net, 2, two tokens, two tokens                   | delta-net       | 1-2   | 1-2             | 1-2                       |
      | delta-net, 2, two tokens, back                         | delta-net       | 1-2   | 1-2             | 1-2 2001-2002             |
      | attention-sinks, 300, again, again                     | attention-sinks | 1-300 | 1-300           | 1-300                     |
      | attention-sinks, 300, again, one more                  | attention-sinks | 1-300 | 1-300           | 1-300 2001-2001           |
      | attention-sinks, 300, again, one less                  | attention-sinks | 1-300 | 1-300           | 1-299                     |
      | attention-sinks, 300, again, new end                   | attention-sinks | 1-300 | 1-300           | 1-296 2001-2006           |
      | attention-sinks, 300, again, past the window           | attention-sinks | 1-300 | 1-300           | 1-266 2001-2008           |
      | attention-sinks, 300, again, long branch               | attention-sinks | 1-300 | 1-300           | 1-180 2001-2500           |
      | attention-sinks, 300, again, halfway                   | attention-sinks | 1-300 | 1-300           | 1-150 2001-2010           |
      | attention-sinks, 300, again, two tokens                | attention-sinks | 1-300 | 1-300           | 1-2                       |
      | attention-sinks, 300, again, back                      | attention-sinks | 1-300 | 1-300           | 1-300 2001-2002           |
      | attention-sinks, 300, one more, again                  | attention-sinks | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | attention-sinks, 300, one more, one more               | attention-sinks | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | attention-sinks, 300, one more, one less               | attention-sinks | 1-300 | 1-300 1001-1001 | 1-300                     |
      | attention-sinks, 300, one more, new end                | attention-sinks | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | attention-sinks, 300, one more, past the window        | attention-sinks | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | attention-sinks, 300, one more, long branch            | attention-sinks | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | attention-sinks, 300, one more, halfway                | attention-sinks | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | attention-sinks, 300, one more, two tokens             | attention-sinks | 1-300 | 1-300 1001-1001 | 1-2                       |
      | attention-sinks, 300, one more, back                   | attention-sinks | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | attention-sinks, 300, one less, again                  | attention-sinks | 1-300 | 1-299           | 1-299                     |
      | attention-sinks, 300, one less, one more               | attention-sinks | 1-300 | 1-299           | 1-299 2001-2001           |
      | attention-sinks, 300, one less, one less               | attention-sinks | 1-300 | 1-299           | 1-298                     |
      | attention-sinks, 300, one less, new end                | attention-sinks | 1-300 | 1-299           | 1-295 2001-2006           |
      | attention-sinks, 300, one less, past the window        | attention-sinks | 1-300 | 1-299           | 1-265 2001-2008           |
      | attention-sinks, 300, one less, long branch            | attention-sinks | 1-300 | 1-299           | 1-179 2001-2500           |
      | attention-sinks, 300, one less, halfway                | attention-sinks | 1-300 | 1-299           | 1-150 2001-2010           |
      | attention-sinks, 300, one less, two tokens             | attention-sinks | 1-300 | 1-299           | 1-2                       |
      | attention-sinks, 300, one less, back                   | attention-sinks | 1-300 | 1-299           | 1-300 2001-2002           |
      | attention-sinks, 300, new end, again                   | attention-sinks | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | attention-sinks, 300, new end, one more                | attention-sinks | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | attention-sinks, 300, new end, one less                | attention-sinks | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | attention-sinks, 300, new end, new end                 | attention-sinks | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | attention-sinks, 300, new end, past the window         | attention-sinks | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | attention-sinks, 300, new end, long branch             | attention-sinks | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | attention-sinks, 300, new end, halfway                 | attention-sinks | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | attention-sinks, 300, new end, two tokens              | attention-sinks | 1-300 | 1-296 1001-1006 | 1-2                       |
      | attention-sinks, 300, new end, back                    | attention-sinks | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | attention-sinks, 300, past the window, again           | attention-sinks | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | attention-sinks, 300, past the window, one more        | attention-sinks | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | attention-sinks, 300, past the window, one less        | attention-sinks | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | attention-sinks, 300, past the window, new end         | attention-sinks | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | attention-sinks, 300, past the window, past the window | attention-sinks | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | attention-sinks, 300, past the window, long branch     | attention-sinks | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | attention-sinks, 300, past the window, halfway         | attention-sinks | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | attention-sinks, 300, past the window, two tokens      | attention-sinks | 1-300 | 1-266 1001-1008 | 1-2                       |
      | attention-sinks, 300, past the window, back            | attention-sinks | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | attention-sinks, 300, long branch, again               | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | attention-sinks, 300, long branch, one more            | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | attention-sinks, 300, long branch, one less            | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | attention-sinks, 300, long branch, new end             | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | attention-sinks, 300, long branch, past the window     | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | attention-sinks, 300, long branch, long branch         | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | attention-sinks, 300, long branch, halfway             | attention-sinks | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | attention-sinks, 300, long branch, two tokens          | attention-sinks | 1-300 | 1-180 1001-1500 | 1-2                       |
      | attention-sinks, 300, long branch, back                | attention-sinks | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | attention-sinks, 300, halfway, again                   | attention-sinks | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | attention-sinks, 300, halfway, one more                | attention-sinks | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | attention-sinks, 300, halfway, one less                | attention-sinks | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | attention-sinks, 300, halfway, new end                 | attention-sinks | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | attention-sinks, 300, halfway, past the window         | attention-sinks | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | attention-sinks, 300, halfway, long branch             | attention-sinks | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | attention-sinks, 300, halfway, halfway                 | attention-sinks | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | attention-sinks, 300, halfway, two tokens              | attention-sinks | 1-300 | 1-150 1001-1010 | 1-2                       |
      | attention-sinks, 300, halfway, back                    | attention-sinks | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | attention-sinks, 300, two tokens, again                | attention-sinks | 1-300 | 1-2             | 1-2                       |
      | attention-sinks, 300, two tokens, one more             | attention-sinks | 1-300 | 1-2             | 1-2 2001-2001             |
      | attention-sinks, 300, two tokens, one less             | attention-sinks | 1-300 | 1-2             | 1-1                       |
      | attention-sinks, 300, two tokens, new end              | attention-sinks | 1-300 | 1-2             | 1-1 2001-2006             |
      | attention-sinks, 300, two tokens, past the window      | attention-sinks | 1-300 | 1-2             | 1-1 2001-2008             |
      | attention-sinks, 300, two tokens, long branch          | attention-sinks | 1-300 | 1-2             | 1-1 2001-2500             |
      | attention-sinks, 300, two tokens, halfway              | attention-sinks | 1-300 | 1-2             | 1-1 2001-2010             |
      | attention-sinks, 300, two tokens, two tokens           | attention-sinks | 1-300 | 1-2             | 1-2                       |
      | attention-sinks, 300, two tokens, back                 | attention-sinks | 1-300 | 1-2             | 1-300 2001-2002           |
      | attention-sinks, 40, again, again                      | attention-sinks | 1-40  | 1-40            | 1-40                      |
      | attention-sinks, 40, again, one more                   | attention-sinks | 1-40  | 1-40            | 1-40 2001-2001            |
      | attention-sinks, 40, again, one less                   | attention-sinks | 1-40  | 1-40            | 1-39                      |
      | attention-sinks, 40, again, new end                    | attention-sinks | 1-40  | 1-40            | 1-36 2001-2006            |
      | attention-sinks, 40, again, past the window            | attention-sinks | 1-40  | 1-40            | 1-6 2001-2008             |
      | attention-sinks, 40, again, long branch                | attention-sinks | 1-40  | 1-40            | 1-24 2001-2500            |
      | attention-sinks, 40, again, halfway                    | attention-sinks | 1-40  | 1-40            | 1-20 2001-2010            |
      | attention-sinks, 40, again, two tokens                 | attention-sinks | 1-40  | 1-40            | 1-2                       |
      | attention-sinks, 40, again, back                       | attention-sinks | 1-40  | 1-40            | 1-40 2001-2002            |
      | attention-sinks, 40, one more, again                   | attention-sinks | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | attention-sinks, 40, one more, one more                | attention-sinks | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | attention-sinks, 40, one more, one less                | attention-sinks | 1-40  | 1-40 1001-1001  | 1-40                      |
      | attention-sinks, 40, one more, new end                 | attention-sinks | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | attention-sinks, 40, one more, past the window         | attention-sinks | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | attention-sinks, 40, one more, long branch             | attention-sinks | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | attention-sinks, 40, one more, halfway                 | attention-sinks | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | attention-sinks, 40, one more, two tokens              | attention-sinks | 1-40  | 1-40 1001-1001  | 1-2                       |
      | attention-sinks, 40, one more, back                    | attention-sinks | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | attention-sinks, 40, one less, again                   | attention-sinks | 1-40  | 1-39            | 1-39                      |
      | attention-sinks, 40, one less, one more                | attention-sinks | 1-40  | 1-39            | 1-39 2001-2001            |
      | attention-sinks, 40, one less, one less                | attention-sinks | 1-40  | 1-39            | 1-38                      |
      | attention-sinks, 40, one less, new end                 | attention-sinks | 1-40  | 1-39            | 1-35 2001-2006            |
      | attention-sinks, 40, one less, past the window         | attention-sinks | 1-40  | 1-39            | 1-5 2001-2008             |
      | attention-sinks, 40, one less, long branch             | attention-sinks | 1-40  | 1-39            | 1-23 2001-2500            |
      | attention-sinks, 40, one less, halfway                 | attention-sinks | 1-40  | 1-39            | 1-20 2001-2010            |
      | attention-sinks, 40, one less, two tokens              | attention-sinks | 1-40  | 1-39            | 1-2                       |
      | attention-sinks, 40, one less, back                    | attention-sinks | 1-40  | 1-39            | 1-40 2001-2002            |
      | attention-sinks, 40, new end, again                    | attention-sinks | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | attention-sinks, 40, new end, one more                 | attention-sinks | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | attention-sinks, 40, new end, one less                 | attention-sinks | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | attention-sinks, 40, new end, new end                  | attention-sinks | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | attention-sinks, 40, new end, past the window          | attention-sinks | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | attention-sinks, 40, new end, long branch              | attention-sinks | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | attention-sinks, 40, new end, halfway                  | attention-sinks | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | attention-sinks, 40, new end, two tokens               | attention-sinks | 1-40  | 1-36 1001-1006  | 1-2                       |
      | attention-sinks, 40, new end, back                     | attention-sinks | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | attention-sinks, 40, past the window, again            | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | attention-sinks, 40, past the window, one more         | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | attention-sinks, 40, past the window, one less         | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | attention-sinks, 40, past the window, new end          | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | attention-sinks, 40, past the window, past the window  | attention-sinks | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | attention-sinks, 40, past the window, long branch      | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | attention-sinks, 40, past the window, halfway          | attention-sinks | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | attention-sinks, 40, past the window, two tokens       | attention-sinks | 1-40  | 1-6 1001-1008   | 1-2                       |
      | attention-sinks, 40, past the window, back             | attention-sinks | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | attention-sinks, 40, long branch, again                | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | attention-sinks, 40, long branch, one more             | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | attention-sinks, 40, long branch, one less             | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | attention-sinks, 40, long branch, new end              | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | attention-sinks, 40, long branch, past the window      | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | attention-sinks, 40, long branch, long branch          | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | attention-sinks, 40, long branch, halfway              | attention-sinks | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | attention-sinks, 40, long branch, two tokens           | attention-sinks | 1-40  | 1-24 1001-1500  | 1-2                       |
      | attention-sinks, 40, long branch, back                 | attention-sinks | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | attention-sinks, 40, halfway, again                    | attention-sinks | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | attention-sinks, 40, halfway, one more                 | attention-sinks | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | attention-sinks, 40, halfway, one less                 | attention-sinks | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | attention-sinks, 40, halfway, new end                  | attention-sinks | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | attention-sinks, 40, halfway, past the window          | attention-sinks | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | attention-sinks, 40, halfway, long branch              | attention-sinks | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | attention-sinks, 40, halfway, halfway                  | attention-sinks | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | attention-sinks, 40, halfway, two tokens               | attention-sinks | 1-40  | 1-20 1001-1010  | 1-2                       |
      | attention-sinks, 40, halfway, back                     | attention-sinks | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | attention-sinks, 40, two tokens, again                 | attention-sinks | 1-40  | 1-2             | 1-2                       |
      | attention-sinks, 40, two tokens, one more              | attention-sinks | 1-40  | 1-2             | 1-2 2001-2001             |
      | attention-sinks, 40, two tokens, one less              | attention-sinks | 1-40  | 1-2             | 1-1                       |
      | attention-sinks, 40, two tokens, new end               | attention-sinks | 1-40  | 1-2             | 1-1 2001-2006             |
      | attention-sinks, 40, two tokens, past the window       | attention-sinks | 1-40  | 1-2             | 1-1 2001-2008             |
      | attention-sinks, 40, two tokens, long branch           | attention-sinks | 1-40  | 1-2             | 1-1 2001-2500             |
      | attention-sinks, 40, two tokens, halfway               | attention-sinks | 1-40  | 1-2             | 1-1 2001-2010             |
      | attention-sinks, 40, two tokens, two tokens            | attention-sinks | 1-40  | 1-2             | 1-2                       |
      | attention-sinks, 40, two tokens, back                  | attention-sinks | 1-40  | 1-2             | 1-40 2001-2002            |
      | attention-sinks, 2, again, again                       | attention-sinks | 1-2   | 1-2             | 1-2                       |
      | attention-sinks, 2, again, one more                    | attention-sinks | 1-2   | 1-2             | 1-2 2001-2001             |
      | attention-sinks, 2, again, one less                    | attention-sinks | 1-2   | 1-2             | 1-1                       |
      | attention-sinks, 2, again, new end                     | attention-sinks | 1-2   | 1-2             | 1-1 2001-2006             |
      | attention-sinks, 2, again, past the window             | attention-sinks | 1-2   | 1-2             | 1-1 2001-2008             |
      | attention-sinks, 2, again, long branch                 | attention-sinks | 1-2   | 1-2             | 1-1 2001-2500             |
      | attention-sinks, 2, again, halfway                     | attention-sinks | 1-2   | 1-2             | 1-1 2001-2010             |
      | attention-sinks, 2, again, two tokens                  | attention-sinks | 1-2   | 1-2             | 1-2                       |
      | attention-sinks, 2, again, back                        | attention-sinks | 1-2   | 1-2             | 1-2 2001-2002             |
      | attention-sinks, 2, one more, again                    | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | attention-sinks, 2, one more, one more                 | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | attention-sinks, 2, one more, one less                 | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2                       |
      | attention-sinks, 2, one more, new end                  | attention-sinks | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | attention-sinks, 2, one more, past the window          | attention-sinks | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | attention-sinks, 2, one more, long branch              | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | attention-sinks, 2, one more, halfway                  | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | attention-sinks, 2, one more, two tokens               | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2                       |
      | attention-sinks, 2, one more, back                     | attention-sinks | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | attention-sinks, 2, one less, again                    | attention-sinks | 1-2   | 1-1             | 1-1                       |
      | attention-sinks, 2, one less, one more                 | attention-sinks | 1-2   | 1-1             | 1-1 2001-2001             |
      | attention-sinks, 2, one less, one less                 | attention-sinks | 1-2   | 1-1             | 1-1                       |
      | attention-sinks, 2, one less, new end                  | attention-sinks | 1-2   | 1-1             | 1-1 2001-2006             |
      | attention-sinks, 2, one less, past the window          | attention-sinks | 1-2   | 1-1             | 1-1 2001-2008             |
      | attention-sinks, 2, one less, long branch              | attention-sinks | 1-2   | 1-1             | 1-1 2001-2500             |
      | attention-sinks, 2, one less, halfway                  | attention-sinks | 1-2   | 1-1             | 1-1 2001-2010             |
      | attention-sinks, 2, one less, two tokens               | attention-sinks | 1-2   | 1-1             | 1-1                       |
      | attention-sinks, 2, one less, back                     | attention-sinks | 1-2   | 1-1             | 1-2 2001-2002             |
      | attention-sinks, 2, new end, again                     | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | attention-sinks, 2, new end, one more                  | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | attention-sinks, 2, new end, one less                  | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | attention-sinks, 2, new end, new end                   | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | attention-sinks, 2, new end, past the window           | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | attention-sinks, 2, new end, long branch               | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | attention-sinks, 2, new end, halfway                   | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | attention-sinks, 2, new end, two tokens                | attention-sinks | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | attention-sinks, 2, new end, back                      | attention-sinks | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | attention-sinks, 2, past the window, again             | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | attention-sinks, 2, past the window, one more          | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | attention-sinks, 2, past the window, one less          | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | attention-sinks, 2, past the window, new end           | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | attention-sinks, 2, past the window, past the window   | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | attention-sinks, 2, past the window, long branch       | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | attention-sinks, 2, past the window, halfway           | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | attention-sinks, 2, past the window, two tokens        | attention-sinks | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | attention-sinks, 2, past the window, back              | attention-sinks | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | attention-sinks, 2, long branch, again                 | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | attention-sinks, 2, long branch, one more              | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | attention-sinks, 2, long branch, one less              | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | attention-sinks, 2, long branch, new end               | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | attention-sinks, 2, long branch, past the window       | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | attention-sinks, 2, long branch, long branch           | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | attention-sinks, 2, long branch, halfway               | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | attention-sinks, 2, long branch, two tokens            | attention-sinks | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | attention-sinks, 2, long branch, back                  | attention-sinks | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | attention-sinks, 2, halfway, again                     | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | attention-sinks, 2, halfway, one more                  | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | attention-sinks, 2, halfway, one less                  | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | attention-sinks, 2, halfway, new end                   | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | attention-sinks, 2, halfway, past the window           | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | attention-sinks, 2, halfway, long branch               | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | attention-sinks, 2, halfway, halfway                   | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | attention-sinks, 2, halfway, two tokens                | attention-sinks | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | attention-sinks, 2, halfway, back                      | attention-sinks | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | attention-sinks, 2, two tokens, again                  | attention-sinks | 1-2   | 1-2             | 1-2                       |
      | attention-sinks, 2, two tokens, one more               | attention-sinks | 1-2   | 1-2             | 1-2 2001-2001             |
      | attention-sinks, 2, two tokens, one less               | attention-sinks | 1-2   | 1-2             | 1-1                       |
      | attention-sinks, 2, two tokens, new end                | attention-sinks | 1-2   | 1-2             | 1-1 2001-2006             |
      | attention-sinks, 2, two tokens, past the window        | attention-sinks | 1-2   | 1-2             | 1-1 2001-2008             |
      | attention-sinks, 2, two tokens, long branch            | attention-sinks | 1-2   | 1-2             | 1-1 2001-2500             |
      | attention-sinks, 2, two tokens, halfway                | attention-sinks | 1-2   | 1-2             | 1-1 2001-2010             |
      | attention-sinks, 2, two tokens, two tokens             | attention-sinks | 1-2   | 1-2             | 1-2                       |
      | attention-sinks, 2, two tokens, back                   | attention-sinks | 1-2   | 1-2             | 1-2 2001-2002             |
      | Q4_0, 300, again, again                                | Q4_0            | 1-300 | 1-300           | 1-300                     |
      | Q4_0, 300, again, one more                             | Q4_0            | 1-300 | 1-300           | 1-300 2001-2001           |
      | Q4_0, 300, again, one less                             | Q4_0            | 1-300 | 1-300           | 1-299                     |
      | Q4_0, 300, again, new end                              | Q4_0            | 1-300 | 1-300           | 1-296 2001-2006           |
      | Q4_0, 300, again, past the window                      | Q4_0            | 1-300 | 1-300           | 1-266 2001-2008           |
      | Q4_0, 300, again, long branch                          | Q4_0            | 1-300 | 1-300           | 1-180 2001-2500           |
      | Q4_0, 300, again, halfway                              | Q4_0            | 1-300 | 1-300           | 1-150 2001-2010           |
      | Q4_0, 300, again, two tokens                           | Q4_0            | 1-300 | 1-300           | 1-2                       |
      | Q4_0, 300, again, back                                 | Q4_0            | 1-300 | 1-300           | 1-300 2001-2002           |
      | Q4_0, 300, one more, again                             | Q4_0            | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | Q4_0, 300, one more, one more                          | Q4_0            | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | Q4_0, 300, one more, one less                          | Q4_0            | 1-300 | 1-300 1001-1001 | 1-300                     |
      | Q4_0, 300, one more, new end                           | Q4_0            | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | Q4_0, 300, one more, past the window                   | Q4_0            | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | Q4_0, 300, one more, long branch                       | Q4_0            | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | Q4_0, 300, one more, halfway                           | Q4_0            | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | Q4_0, 300, one more, two tokens                        | Q4_0            | 1-300 | 1-300 1001-1001 | 1-2                       |
      | Q4_0, 300, one more, back                              | Q4_0            | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | Q4_0, 300, one less, again                             | Q4_0            | 1-300 | 1-299           | 1-299                     |
      | Q4_0, 300, one less, one more                          | Q4_0            | 1-300 | 1-299           | 1-299 2001-2001           |
      | Q4_0, 300, one less, one less                          | Q4_0            | 1-300 | 1-299           | 1-298                     |
      | Q4_0, 300, one less, new end                           | Q4_0            | 1-300 | 1-299           | 1-295 2001-2006           |
      | Q4_0, 300, one less, past the window                   | Q4_0            | 1-300 | 1-299           | 1-265 2001-2008           |
      | Q4_0, 300, one less, long branch                       | Q4_0            | 1-300 | 1-299           | 1-179 2001-2500           |
      | Q4_0, 300, one less, halfway                           | Q4_0            | 1-300 | 1-299           | 1-150 2001-2010           |
      | Q4_0, 300, one less, two tokens                        | Q4_0            | 1-300 | 1-299           | 1-2                       |
      | Q4_0, 300, one less, back                              | Q4_0            | 1-300 | 1-299           | 1-300 2001-2002           |
      | Q4_0, 300, new end, again                              | Q4_0            | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | Q4_0, 300, new end, one more                           | Q4_0            | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | Q4_0, 300, new end, one less                           | Q4_0            | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | Q4_0, 300, new end, new end                            | Q4_0            | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | Q4_0, 300, new end, past the window                    | Q4_0            | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | Q4_0, 300, new end, long branch                        | Q4_0            | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | Q4_0, 300, new end, halfway                            | Q4_0            | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | Q4_0, 300, new end, two tokens                         | Q4_0            | 1-300 | 1-296 1001-1006 | 1-2                       |
      | Q4_0, 300, new end, back                               | Q4_0            | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | Q4_0, 300, past the window, again                      | Q4_0            | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | Q4_0, 300, past the window, one more                   | Q4_0            | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | Q4_0, 300, past the window, one less                   | Q4_0            | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | Q4_0, 300, past the window, new end                    | Q4_0            | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | Q4_0, 300, past the window, past the window            | Q4_0            | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | Q4_0, 300, past the window, long branch                | Q4_0            | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | Q4_0, 300, past the window, halfway                    | Q4_0            | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | Q4_0, 300, past the window, two tokens                 | Q4_0            | 1-300 | 1-266 1001-1008 | 1-2                       |
      | Q4_0, 300, past the window, back                       | Q4_0            | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | Q4_0, 300, long branch, again                          | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | Q4_0, 300, long branch, one more                       | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | Q4_0, 300, long branch, one less                       | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | Q4_0, 300, long branch, new end                        | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | Q4_0, 300, long branch, past the window                | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | Q4_0, 300, long branch, long branch                    | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | Q4_0, 300, long branch, halfway                        | Q4_0            | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | Q4_0, 300, long branch, two tokens                     | Q4_0            | 1-300 | 1-180 1001-1500 | 1-2                       |
      | Q4_0, 300, long branch, back                           | Q4_0            | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | Q4_0, 300, halfway, again                              | Q4_0            | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | Q4_0, 300, halfway, one more                           | Q4_0            | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | Q4_0, 300, halfway, one less                           | Q4_0            | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | Q4_0, 300, halfway, new end                            | Q4_0            | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | Q4_0, 300, halfway, past the window                    | Q4_0            | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | Q4_0, 300, halfway, long branch                        | Q4_0            | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | Q4_0, 300, halfway, halfway                            | Q4_0            | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | Q4_0, 300, halfway, two tokens                         | Q4_0            | 1-300 | 1-150 1001-1010 | 1-2                       |
      | Q4_0, 300, halfway, back                               | Q4_0            | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | Q4_0, 300, two tokens, again                           | Q4_0            | 1-300 | 1-2             | 1-2                       |
      | Q4_0, 300, two tokens, one more                        | Q4_0            | 1-300 | 1-2             | 1-2 2001-2001             |
      | Q4_0, 300, two tokens, one less                        | Q4_0            | 1-300 | 1-2             | 1-1                       |
      | Q4_0, 300, two tokens, new end                         | Q4_0            | 1-300 | 1-2             | 1-1 2001-2006             |
      | Q4_0, 300, two tokens, past the window                 | Q4_0            | 1-300 | 1-2             | 1-1 2001-2008             |
      | Q4_0, 300, two tokens, long branch                     | Q4_0            | 1-300 | 1-2             | 1-1 2001-2500             |
      | Q4_0, 300, two tokens, halfway                         | Q4_0            | 1-300 | 1-2             | 1-1 2001-2010             |
      | Q4_0, 300, two tokens, two tokens                      | Q4_0            | 1-300 | 1-2             | 1-2                       |
      | Q4_0, 300, two tokens, back                            | Q4_0            | 1-300 | 1-2             | 1-300 2001-2002           |
      | Q4_0, 40, again, again                                 | Q4_0            | 1-40  | 1-40            | 1-40                      |
      | Q4_0, 40, again, one more                              | Q4_0            | 1-40  | 1-40            | 1-40 2001-2001            |
      | Q4_0, 40, again, one less                              | Q4_0            | 1-40  | 1-40            | 1-39                      |
      | Q4_0, 40, again, new end                               | Q4_0            | 1-40  | 1-40            | 1-36 2001-2006            |
      | Q4_0, 40, again, past the window                       | Q4_0            | 1-40  | 1-40            | 1-6 2001-2008             |
      | Q4_0, 40, again, long branch                           | Q4_0            | 1-40  | 1-40            | 1-24 2001-2500            |
      | Q4_0, 40, again, halfway                               | Q4_0            | 1-40  | 1-40            | 1-20 2001-2010            |
      | Q4_0, 40, again, two tokens                            | Q4_0            | 1-40  | 1-40            | 1-2                       |
      | Q4_0, 40, again, back                                  | Q4_0            | 1-40  | 1-40            | 1-40 2001-2002            |
      | Q4_0, 40, one more, again                              | Q4_0            | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | Q4_0, 40, one more, one more                           | Q4_0            | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | Q4_0, 40, one more, one less                           | Q4_0            | 1-40  | 1-40 1001-1001  | 1-40                      |
      | Q4_0, 40, one more, new end                            | Q4_0            | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | Q4_0, 40, one more, past the window                    | Q4_0            | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | Q4_0, 40, one more, long branch                        | Q4_0            | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | Q4_0, 40, one more, halfway                            | Q4_0            | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | Q4_0, 40, one more, two tokens                         | Q4_0            | 1-40  | 1-40 1001-1001  | 1-2                       |
      | Q4_0, 40, one more, back                               | Q4_0            | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | Q4_0, 40, one less, again                              | Q4_0            | 1-40  | 1-39            | 1-39                      |
      | Q4_0, 40, one less, one more                           | Q4_0            | 1-40  | 1-39            | 1-39 2001-2001            |
      | Q4_0, 40, one less, one less                           | Q4_0            | 1-40  | 1-39            | 1-38                      |
      | Q4_0, 40, one less, new end                            | Q4_0            | 1-40  | 1-39            | 1-35 2001-2006            |
      | Q4_0, 40, one less, past the window                    | Q4_0            | 1-40  | 1-39            | 1-5 2001-2008             |
      | Q4_0, 40, one less, long branch                        | Q4_0            | 1-40  | 1-39            | 1-23 2001-2500            |
      | Q4_0, 40, one less, halfway                            | Q4_0            | 1-40  | 1-39            | 1-20 2001-2010            |
      | Q4_0, 40, one less, two tokens                         | Q4_0            | 1-40  | 1-39            | 1-2                       |
      | Q4_0, 40, one less, back                               | Q4_0            | 1-40  | 1-39            | 1-40 2001-2002            |
      | Q4_0, 40, new end, again                               | Q4_0            | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | Q4_0, 40, new end, one more                            | Q4_0            | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | Q4_0, 40, new end, one less                            | Q4_0            | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | Q4_0, 40, new end, new end                             | Q4_0            | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | Q4_0, 40, new end, past the window                     | Q4_0            | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | Q4_0, 40, new end, long branch                         | Q4_0            | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | Q4_0, 40, new end, halfway                             | Q4_0            | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | Q4_0, 40, new end, two tokens                          | Q4_0            | 1-40  | 1-36 1001-1006  | 1-2                       |
      | Q4_0, 40, new end, back                                | Q4_0            | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | Q4_0, 40, past the window, again                       | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | Q4_0, 40, past the window, one more                    | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | Q4_0, 40, past the window, one less                    | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | Q4_0, 40, past the window, new end                     | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | Q4_0, 40, past the window, past the window             | Q4_0            | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | Q4_0, 40, past the window, long branch                 | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | Q4_0, 40, past the window, halfway                     | Q4_0            | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | Q4_0, 40, past the window, two tokens                  | Q4_0            | 1-40  | 1-6 1001-1008   | 1-2                       |
      | Q4_0, 40, past the window, back                        | Q4_0            | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | Q4_0, 40, long branch, again                           | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | Q4_0, 40, long branch, one more                        | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | Q4_0, 40, long branch, one less                        | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | Q4_0, 40, long branch, new end                         | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | Q4_0, 40, long branch, past the window                 | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | Q4_0, 40, long branch, long branch                     | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | Q4_0, 40, long branch, halfway                         | Q4_0            | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | Q4_0, 40, long branch, two tokens                      | Q4_0            | 1-40  | 1-24 1001-1500  | 1-2                       |
      | Q4_0, 40, long branch, back                            | Q4_0            | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | Q4_0, 40, halfway, again                               | Q4_0            | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | Q4_0, 40, halfway, one more                            | Q4_0            | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | Q4_0, 40, halfway, one less                            | Q4_0            | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | Q4_0, 40, halfway, new end                             | Q4_0            | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | Q4_0, 40, halfway, past the window                     | Q4_0            | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | Q4_0, 40, halfway, long branch                         | Q4_0            | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | Q4_0, 40, halfway, halfway                             | Q4_0            | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | Q4_0, 40, halfway, two tokens                          | Q4_0            | 1-40  | 1-20 1001-1010  | 1-2                       |
      | Q4_0, 40, halfway, back                                | Q4_0            | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | Q4_0, 40, two tokens, again                            | Q4_0            | 1-40  | 1-2             | 1-2                       |
      | Q4_0, 40, two tokens, one more                         | Q4_0            | 1-40  | 1-2             | 1-2 2001-2001             |
      | Q4_0, 40, two tokens, one less                         | Q4_0            | 1-40  | 1-2             | 1-1                       |
      | Q4_0, 40, two tokens, new end                          | Q4_0            | 1-40  | 1-2             | 1-1 2001-2006             |
      | Q4_0, 40, two tokens, past the window                  | Q4_0            | 1-40  | 1-2             | 1-1 2001-2008             |
      | Q4_0, 40, two tokens, long branch                      | Q4_0            | 1-40  | 1-2             | 1-1 2001-2500             |
      | Q4_0, 40, two tokens, halfway                          | Q4_0            | 1-40  | 1-2             | 1-1 2001-2010             |
      | Q4_0, 40, two tokens, two tokens                       | Q4_0            | 1-40  | 1-2             | 1-2                       |
      | Q4_0, 40, two tokens, back                             | Q4_0            | 1-40  | 1-2             | 1-40 2001-2002            |
      | Q4_0, 2, again, again                                  | Q4_0            | 1-2   | 1-2             | 1-2                       |
      | Q4_0, 2, again, one more                               | Q4_0            | 1-2   | 1-2             | 1-2 2001-2001             |
      | Q4_0, 2, again, one less                               | Q4_0            | 1-2   | 1-2             | 1-1                       |
      | Q4_0, 2, again, new end                                | Q4_0            | 1-2   | 1-2             | 1-1 2001-2006             |
      | Q4_0, 2, again, past the window                        | Q4_0            | 1-2   | 1-2             | 1-1 2001-2008             |
      | Q4_0, 2, again, long branch                            | Q4_0            | 1-2   | 1-2             | 1-1 2001-2500             |
      | Q4_0, 2, again, halfway                                | Q4_0            | 1-2   | 1-2             | 1-1 2001-2010             |
      | Q4_0, 2, again, two tokens                             | Q4_0            | 1-2   | 1-2             | 1-2                       |
      | Q4_0, 2, again, back                                   | Q4_0            | 1-2   | 1-2             | 1-2 2001-2002             |
      | Q4_0, 2, one more, again                               | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | Q4_0, 2, one more, one more                            | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | Q4_0, 2, one more, one less                            | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2                       |
      | Q4_0, 2, one more, new end                             | Q4_0            | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | Q4_0, 2, one more, past the window                     | Q4_0            | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | Q4_0, 2, one more, long branch                         | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | Q4_0, 2, one more, halfway                             | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | Q4_0, 2, one more, two tokens                          | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2                       |
      | Q4_0, 2, one more, back                                | Q4_0            | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | Q4_0, 2, one less, again                               | Q4_0            | 1-2   | 1-1             | 1-1                       |
      | Q4_0, 2, one less, one more                            | Q4_0            | 1-2   | 1-1             | 1-1 2001-2001             |
      | Q4_0, 2, one less, one less                            | Q4_0            | 1-2   | 1-1             | 1-1                       |
      | Q4_0, 2, one less, new end                             | Q4_0            | 1-2   | 1-1             | 1-1 2001-2006             |
      | Q4_0, 2, one less, past the window                     | Q4_0            | 1-2   | 1-1             | 1-1 2001-2008             |
      | Q4_0, 2, one less, long branch                         | Q4_0            | 1-2   | 1-1             | 1-1 2001-2500             |
      | Q4_0, 2, one less, halfway                             | Q4_0            | 1-2   | 1-1             | 1-1 2001-2010             |
      | Q4_0, 2, one less, two tokens                          | Q4_0            | 1-2   | 1-1             | 1-1                       |
      | Q4_0, 2, one less, back                                | Q4_0            | 1-2   | 1-1             | 1-2 2001-2002             |
      | Q4_0, 2, new end, again                                | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | Q4_0, 2, new end, one more                             | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | Q4_0, 2, new end, one less                             | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | Q4_0, 2, new end, new end                              | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | Q4_0, 2, new end, past the window                      | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | Q4_0, 2, new end, long branch                          | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | Q4_0, 2, new end, halfway                              | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | Q4_0, 2, new end, two tokens                           | Q4_0            | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | Q4_0, 2, new end, back                                 | Q4_0            | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | Q4_0, 2, past the window, again                        | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | Q4_0, 2, past the window, one more                     | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | Q4_0, 2, past the window, one less                     | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | Q4_0, 2, past the window, new end                      | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | Q4_0, 2, past the window, past the window              | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | Q4_0, 2, past the window, long branch                  | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | Q4_0, 2, past the window, halfway                      | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | Q4_0, 2, past the window, two tokens                   | Q4_0            | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | Q4_0, 2, past the window, back                         | Q4_0            | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | Q4_0, 2, long branch, again                            | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | Q4_0, 2, long branch, one more                         | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | Q4_0, 2, long branch, one less                         | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | Q4_0, 2, long branch, new end                          | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | Q4_0, 2, long branch, past the window                  | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | Q4_0, 2, long branch, long branch                      | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | Q4_0, 2, long branch, halfway                          | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | Q4_0, 2, long branch, two tokens                       | Q4_0            | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | Q4_0, 2, long branch, back                             | Q4_0            | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | Q4_0, 2, halfway, again                                | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | Q4_0, 2, halfway, one more                             | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | Q4_0, 2, halfway, one less                             | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | Q4_0, 2, halfway, new end                              | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | Q4_0, 2, halfway, past the window                      | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | Q4_0, 2, halfway, long branch                          | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | Q4_0, 2, halfway, halfway                              | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | Q4_0, 2, halfway, two tokens                           | Q4_0            | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | Q4_0, 2, halfway, back                                 | Q4_0            | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | Q4_0, 2, two tokens, again                             | Q4_0            | 1-2   | 1-2             | 1-2                       |
      | Q4_0, 2, two tokens, one more                          | Q4_0            | 1-2   | 1-2             | 1-2 2001-2001             |
      | Q4_0, 2, two tokens, one less                          | Q4_0            | 1-2   | 1-2             | 1-1                       |
      | Q4_0, 2, two tokens, new end                           | Q4_0            | 1-2   | 1-2             | 1-1 2001-2006             |
      | Q4_0, 2, two tokens, past the window                   | Q4_0            | 1-2   | 1-2             | 1-1 2001-2008             |
      | Q4_0, 2, two tokens, long branch                       | Q4_0            | 1-2   | 1-2             | 1-1 2001-2500             |
      | Q4_0, 2, two tokens, halfway                           | Q4_0            | 1-2   | 1-2             | 1-1 2001-2010             |
      | Q4_0, 2, two tokens, two tokens                        | Q4_0            | 1-2   | 1-2             | 1-2                       |
      | Q4_0, 2, two tokens, back                              | Q4_0            | 1-2   | 1-2             | 1-2 2001-2002             |

  Scenario Outline: A branch at each side of a checkpoint, after a long answer
    Given the generated model "<model>"
    And a prompt of the tokens "1-100"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "<last>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | case                    | model          | last            |
      | sliding-window, 0 back  | sliding-window | 1-100 1001-1003 |
      | sliding-window, 1 back  | sliding-window | 1-99 1001-1003  |
      | sliding-window, 3 back  | sliding-window | 1-97 1001-1003  |
      | sliding-window, 4 back  | sliding-window | 1-96 1001-1003  |
      | sliding-window, 5 back  | sliding-window | 1-95 1001-1003  |
      | sliding-window, 6 back  | sliding-window | 1-94 1001-1003  |
      | sliding-window, 19 back | sliding-window | 1-81 1001-1003  |
      | sliding-window, 20 back | sliding-window | 1-80 1001-1003  |
      | sliding-window, 21 back | sliding-window | 1-79 1001-1003  |
      | sliding-window, 22 back | sliding-window | 1-78 1001-1003  |
      | delta-net, 0 back       | delta-net      | 1-100 1001-1003 |
      | delta-net, 1 back       | delta-net      | 1-99 1001-1003  |
      | delta-net, 3 back       | delta-net      | 1-97 1001-1003  |
      | delta-net, 4 back       | delta-net      | 1-96 1001-1003  |
      | delta-net, 5 back       | delta-net      | 1-95 1001-1003  |
      | delta-net, 6 back       | delta-net      | 1-94 1001-1003  |
      | delta-net, 19 back      | delta-net      | 1-81 1001-1003  |
      | delta-net, 20 back      | delta-net      | 1-80 1001-1003  |
      | delta-net, 21 back      | delta-net      | 1-79 1001-1003  |
      | delta-net, 22 back      | delta-net      | 1-78 1001-1003  |

    @exhaustive
    Examples:
      | case                     | model           | last            |
      | small, 0 back            | small           | 1-100 1001-1003 |
      | small, 1 back            | small           | 1-99 1001-1003  |
      | small, 2 back            | small           | 1-98 1001-1003  |
      | small, 3 back            | small           | 1-97 1001-1003  |
      | small, 4 back            | small           | 1-96 1001-1003  |
      | small, 5 back            | small           | 1-95 1001-1003  |
      | small, 6 back            | small           | 1-94 1001-1003  |
      | small, 7 back            | small           | 1-93 1001-1003  |
      | small, 8 back            | small           | 1-92 1001-1003  |
      | small, 9 back            | small           | 1-91 1001-1003  |
      | small, 10 back           | small           | 1-90 1001-1003  |
      | small, 11 back           | small           | 1-89 1001-1003  |
      | small, 12 back           | small           | 1-88 1001-1003  |
      | small, 13 back           | small           | 1-87 1001-1003  |
      | small, 14 back           | small           | 1-86 1001-1003  |
      | small, 15 back           | small           | 1-85 1001-1003  |
      | small, 16 back           | small           | 1-84 1001-1003  |
      | small, 17 back           | small           | 1-83 1001-1003  |
      | small, 18 back           | small           | 1-82 1001-1003  |
      | small, 19 back           | small           | 1-81 1001-1003  |
      | small, 20 back           | small           | 1-80 1001-1003  |
      | small, 21 back           | small           | 1-79 1001-1003  |
      | small, 22 back           | small           | 1-78 1001-1003  |
      | small, 23 back           | small           | 1-77 1001-1003  |
      | small, 24 back           | small           | 1-76 1001-1003  |
      | small, 25 back           | small           | 1-75 1001-1003  |
      | small, 26 back           | small           | 1-74 1001-1003  |
      | small, 27 back           | small           | 1-73 1001-1003  |
      | small, 28 back           | small           | 1-72 1001-1003  |
      | small, 29 back           | small           | 1-71 1001-1003  |
      | small, 30 back           | small           | 1-70 1001-1003  |
      | small, 31 back           | small           | 1-69 1001-1003  |
      | small, 32 back           | small           | 1-68 1001-1003  |
      | small, 33 back           | small           | 1-67 1001-1003  |
      | small, 34 back           | small           | 1-66 1001-1003  |
      | small, 35 back           | small           | 1-65 1001-1003  |
      | small, 36 back           | small           | 1-64 1001-1003  |
      | small, 37 back           | small           | 1-63 1001-1003  |
      | small, 38 back           | small           | 1-62 1001-1003  |
      | small, 39 back           | small           | 1-61 1001-1003  |
      | sliding-window, 2 back   | sliding-window  | 1-98 1001-1003  |
      | sliding-window, 7 back   | sliding-window  | 1-93 1001-1003  |
      | sliding-window, 8 back   | sliding-window  | 1-92 1001-1003  |
      | sliding-window, 9 back   | sliding-window  | 1-91 1001-1003  |
      | sliding-window, 10 back  | sliding-window  | 1-90 1001-1003  |
      | sliding-window, 11 back  | sliding-window  | 1-89 1001-1003  |
      | sliding-window, 12 back  | sliding-window  | 1-88 1001-1003  |
      | sliding-window, 13 back  | sliding-window  | 1-87 1001-1003  |
      | sliding-window, 14 back  | sliding-window  | 1-86 1001-1003  |
      | sliding-window, 15 back  | sliding-window  | 1-85 1001-1003  |
      | sliding-window, 16 back  | sliding-window  | 1-84 1001-1003  |
      | sliding-window, 17 back  | sliding-window  | 1-83 1001-1003  |
      | sliding-window, 18 back  | sliding-window  | 1-82 1001-1003  |
      | sliding-window, 23 back  | sliding-window  | 1-77 1001-1003  |
      | sliding-window, 24 back  | sliding-window  | 1-76 1001-1003  |
      | sliding-window, 25 back  | sliding-window  | 1-75 1001-1003  |
      | sliding-window, 26 back  | sliding-window  | 1-74 1001-1003  |
      | sliding-window, 27 back  | sliding-window  | 1-73 1001-1003  |
      | sliding-window, 28 back  | sliding-window  | 1-72 1001-1003  |
      | sliding-window, 29 back  | sliding-window  | 1-71 1001-1003  |
      | sliding-window, 30 back  | sliding-window  | 1-70 1001-1003  |
      | sliding-window, 31 back  | sliding-window  | 1-69 1001-1003  |
      | sliding-window, 32 back  | sliding-window  | 1-68 1001-1003  |
      | sliding-window, 33 back  | sliding-window  | 1-67 1001-1003  |
      | sliding-window, 34 back  | sliding-window  | 1-66 1001-1003  |
      | sliding-window, 35 back  | sliding-window  | 1-65 1001-1003  |
      | sliding-window, 36 back  | sliding-window  | 1-64 1001-1003  |
      | sliding-window, 37 back  | sliding-window  | 1-63 1001-1003  |
      | sliding-window, 38 back  | sliding-window  | 1-62 1001-1003  |
      | sliding-window, 39 back  | sliding-window  | 1-61 1001-1003  |
      | recurrent, 0 back        | recurrent       | 1-100 1001-1003 |
      | recurrent, 1 back        | recurrent       | 1-99 1001-1003  |
      | recurrent, 2 back        | recurrent       | 1-98 1001-1003  |
      | recurrent, 3 back        | recurrent       | 1-97 1001-1003  |
      | recurrent, 4 back        | recurrent       | 1-96 1001-1003  |
      | recurrent, 5 back        | recurrent       | 1-95 1001-1003  |
      | recurrent, 6 back        | recurrent       | 1-94 1001-1003  |
      | recurrent, 7 back        | recurrent       | 1-93 1001-1003  |
      | recurrent, 8 back        | recurrent       | 1-92 1001-1003  |
      | recurrent, 9 back        | recurrent       | 1-91 1001-1003  |
      | recurrent, 10 back       | recurrent       | 1-90 1001-1003  |
      | recurrent, 11 back       | recurrent       | 1-89 1001-1003  |
      | recurrent, 12 back       | recurrent       | 1-88 1001-1003  |
      | recurrent, 13 back       | recurrent       | 1-87 1001-1003  |
      | recurrent, 14 back       | recurrent       | 1-86 1001-1003  |
      | recurrent, 15 back       | recurrent       | 1-85 1001-1003  |
      | recurrent, 16 back       | recurrent       | 1-84 1001-1003  |
      | recurrent, 17 back       | recurrent       | 1-83 1001-1003  |
      | recurrent, 18 back       | recurrent       | 1-82 1001-1003  |
      | recurrent, 19 back       | recurrent       | 1-81 1001-1003  |
      | recurrent, 20 back       | recurrent       | 1-80 1001-1003  |
      | recurrent, 21 back       | recurrent       | 1-79 1001-1003  |
      | recurrent, 22 back       | recurrent       | 1-78 1001-1003  |
      | recurrent, 23 back       | recurrent       | 1-77 1001-1003  |
      | recurrent, 24 back       | recurrent       | 1-76 1001-1003  |
      | recurrent, 25 back       | recurrent       | 1-75 1001-1003  |
      | recurrent, 26 back       | recurrent       | 1-74 1001-1003  |
      | recurrent, 27 back       | recurrent       | 1-73 1001-1003  |
      | recurrent, 28 back       | recurrent       | 1-72 1001-1003  |
      | recurrent, 29 back       | recurrent       | 1-71 1001-1003  |
      | recurrent, 30 back       | recurrent       | 1-70 1001-1003  |
      | recurrent, 31 back       | recurrent       | 1-69 1001-1003  |
      | recurrent, 32 back       | recurrent       | 1-68 1001-1003  |
      | recurrent, 33 back       | recurrent       | 1-67 1001-1003  |
      | recurrent, 34 back       | recurrent       | 1-66 1001-1003  |
      | recurrent, 35 back       | recurrent       | 1-65 1001-1003  |
      | recurrent, 36 back       | recurrent       | 1-64 1001-1003  |
      | recurrent, 37 back       | recurrent       | 1-63 1001-1003  |
      | recurrent, 38 back       | recurrent       | 1-62 1001-1003  |
      | recurrent, 39 back       | recurrent       | 1-61 1001-1003  |
      | hybrid, 0 back           | hybrid          | 1-100 1001-1003 |
      | hybrid, 1 back           | hybrid          | 1-99 1001-1003  |
      | hybrid, 2 back           | hybrid          | 1-98 1001-1003  |
      | hybrid, 3 back           | hybrid          | 1-97 1001-1003  |
      | hybrid, 4 back           | hybrid          | 1-96 1001-1003  |
      | hybrid, 5 back           | hybrid          | 1-95 1001-1003  |
      | hybrid, 6 back           | hybrid          | 1-94 1001-1003  |
      | hybrid, 7 back           | hybrid          | 1-93 1001-1003  |
      | hybrid, 8 back           | hybrid          | 1-92 1001-1003  |
      | hybrid, 9 back           | hybrid          | 1-91 1001-1003  |
      | hybrid, 10 back          | hybrid          | 1-90 1001-1003  |
      | hybrid, 11 back          | hybrid          | 1-89 1001-1003  |
      | hybrid, 12 back          | hybrid          | 1-88 1001-1003  |
      | hybrid, 13 back          | hybrid          | 1-87 1001-1003  |
      | hybrid, 14 back          | hybrid          | 1-86 1001-1003  |
      | hybrid, 15 back          | hybrid          | 1-85 1001-1003  |
      | hybrid, 16 back          | hybrid          | 1-84 1001-1003  |
      | hybrid, 17 back          | hybrid          | 1-83 1001-1003  |
      | hybrid, 18 back          | hybrid          | 1-82 1001-1003  |
      | hybrid, 19 back          | hybrid          | 1-81 1001-1003  |
      | hybrid, 20 back          | hybrid          | 1-80 1001-1003  |
      | hybrid, 21 back          | hybrid          | 1-79 1001-1003  |
      | hybrid, 22 back          | hybrid          | 1-78 1001-1003  |
      | hybrid, 23 back          | hybrid          | 1-77 1001-1003  |
      | hybrid, 24 back          | hybrid          | 1-76 1001-1003  |
      | hybrid, 25 back          | hybrid          | 1-75 1001-1003  |
      | hybrid, 26 back          | hybrid          | 1-74 1001-1003  |
      | hybrid, 27 back          | hybrid          | 1-73 1001-1003  |
      | hybrid, 28 back          | hybrid          | 1-72 1001-1003  |
      | hybrid, 29 back          | hybrid          | 1-71 1001-1003  |
      | hybrid, 30 back          | hybrid          | 1-70 1001-1003  |
      | hybrid, 31 back          | hybrid          | 1-69 1001-1003  |
      | hybrid, 32 back          | hybrid          | 1-68 1001-1003  |
      | hybrid, 33 back          | hybrid          | 1-67 1001-1003  |
      | hybrid, 34 back          | hybrid          | 1-66 1001-1003  |
      | hybrid, 35 back          | hybrid          | 1-65 1001-1003  |
      | hybrid, 36 back          | hybrid          | 1-64 1001-1003  |
      | hybrid, 37 back          | hybrid          | 1-63 1001-1003  |
      | hybrid, 38 back          | hybrid          | 1-62 1001-1003  |
      | hybrid, 39 back          | hybrid          | 1-61 1001-1003  |
      | delta-net, 2 back        | delta-net       | 1-98 1001-1003  |
      | delta-net, 7 back        | delta-net       | 1-93 1001-1003  |
      | delta-net, 8 back        | delta-net       | 1-92 1001-1003  |
      | delta-net, 9 back        | delta-net       | 1-91 1001-1003  |
      | delta-net, 10 back       | delta-net       | 1-90 1001-1003  |
      | delta-net, 11 back       | delta-net       | 1-89 1001-1003  |
      | delta-net, 12 back       | delta-net       | 1-88 1001-1003  |
      | delta-net, 13 back       | delta-net       | 1-87 1001-1003  |
      | delta-net, 14 back       | delta-net       | 1-86 1001-1003  |
      | delta-net, 15 back       | delta-net       | 1-85 1001-1003  |
      | delta-net, 16 back       | delta-net       | 1-84 1001-1003  |
      | delta-net, 17 back       | delta-net       | 1-83 1001-1003  |
      | delta-net, 18 back       | delta-net       | 1-82 1001-1003  |
      | delta-net, 23 back       | delta-net       | 1-77 1001-1003  |
      | delta-net, 24 back       | delta-net       | 1-76 1001-1003  |
      | delta-net, 25 back       | delta-net       | 1-75 1001-1003  |
      | delta-net, 26 back       | delta-net       | 1-74 1001-1003  |
      | delta-net, 27 back       | delta-net       | 1-73 1001-1003  |
      | delta-net, 28 back       | delta-net       | 1-72 1001-1003  |
      | delta-net, 29 back       | delta-net       | 1-71 1001-1003  |
      | delta-net, 30 back       | delta-net       | 1-70 1001-1003  |
      | delta-net, 31 back       | delta-net       | 1-69 1001-1003  |
      | delta-net, 32 back       | delta-net       | 1-68 1001-1003  |
      | delta-net, 33 back       | delta-net       | 1-67 1001-1003  |
      | delta-net, 34 back       | delta-net       | 1-66 1001-1003  |
      | delta-net, 35 back       | delta-net       | 1-65 1001-1003  |
      | delta-net, 36 back       | delta-net       | 1-64 1001-1003  |
      | delta-net, 37 back       | delta-net       | 1-63 1001-1003  |
      | delta-net, 38 back       | delta-net       | 1-62 1001-1003  |
      | delta-net, 39 back       | delta-net       | 1-61 1001-1003  |
      | attention-sinks, 0 back  | attention-sinks | 1-100 1001-1003 |
      | attention-sinks, 1 back  | attention-sinks | 1-99 1001-1003  |
      | attention-sinks, 2 back  | attention-sinks | 1-98 1001-1003  |
      | attention-sinks, 3 back  | attention-sinks | 1-97 1001-1003  |
      | attention-sinks, 4 back  | attention-sinks | 1-96 1001-1003  |
      | attention-sinks, 5 back  | attention-sinks | 1-95 1001-1003  |
      | attention-sinks, 6 back  | attention-sinks | 1-94 1001-1003  |
      | attention-sinks, 7 back  | attention-sinks | 1-93 1001-1003  |
      | attention-sinks, 8 back  | attention-sinks | 1-92 1001-1003  |
      | attention-sinks, 9 back  | attention-sinks | 1-91 1001-1003  |
      | attention-sinks, 10 back | attention-sinks | 1-90 1001-1003  |
      | attention-sinks, 11 back | attention-sinks | 1-89 1001-1003  |
      | attention-sinks, 12 back | attention-sinks | 1-88 1001-1003  |
      | attention-sinks, 13 back | attention-sinks | 1-87 1001-1003  |
      | attention-sinks, 14 back | attention-sinks | 1-86 1001-1003  |
      | attention-sinks, 15 back | attention-sinks | 1-85 1001-1003  |
      | attention-sinks, 16 back | attention-sinks | 1-84 1001-1003  |
      | attention-sinks, 17 back | attention-sinks | 1-83 1001-1003  |
      | attention-sinks, 18 back | attention-sinks | 1-82 1001-1003  |
      | attention-sinks, 19 back | attention-sinks | 1-81 1001-1003  |
      | attention-sinks, 20 back | attention-sinks | 1-80 1001-1003  |
      | attention-sinks, 21 back | attention-sinks | 1-79 1001-1003  |
      | attention-sinks, 22 back | attention-sinks | 1-78 1001-1003  |
      | attention-sinks, 23 back | attention-sinks | 1-77 1001-1003  |
      | attention-sinks, 24 back | attention-sinks | 1-76 1001-1003  |
      | attention-sinks, 25 back | attention-sinks | 1-75 1001-1003  |
      | attention-sinks, 26 back | attention-sinks | 1-74 1001-1003  |
      | attention-sinks, 27 back | attention-sinks | 1-73 1001-1003  |
      | attention-sinks, 28 back | attention-sinks | 1-72 1001-1003  |
      | attention-sinks, 29 back | attention-sinks | 1-71 1001-1003  |
      | attention-sinks, 30 back | attention-sinks | 1-70 1001-1003  |
      | attention-sinks, 31 back | attention-sinks | 1-69 1001-1003  |
      | attention-sinks, 32 back | attention-sinks | 1-68 1001-1003  |
      | attention-sinks, 33 back | attention-sinks | 1-67 1001-1003  |
      | attention-sinks, 34 back | attention-sinks | 1-66 1001-1003  |
      | attention-sinks, 35 back | attention-sinks | 1-65 1001-1003  |
      | attention-sinks, 36 back | attention-sinks | 1-64 1001-1003  |
      | attention-sinks, 37 back | attention-sinks | 1-63 1001-1003  |
      | attention-sinks, 38 back | attention-sinks | 1-62 1001-1003  |
      | attention-sinks, 39 back | attention-sinks | 1-61 1001-1003  |
      | Q4_0, 0 back             | Q4_0            | 1-100 1001-1003 |
      | Q4_0, 1 back             | Q4_0            | 1-99 1001-1003  |
      | Q4_0, 2 back             | Q4_0            | 1-98 1001-1003  |
      | Q4_0, 3 back             | Q4_0            | 1-97 1001-1003  |
      | Q4_0, 4 back             | Q4_0            | 1-96 1001-1003  |
      | Q4_0, 5 back             | Q4_0            | 1-95 1001-1003  |
      | Q4_0, 6 back             | Q4_0            | 1-94 1001-1003  |
      | Q4_0, 7 back             | Q4_0            | 1-93 1001-1003  |
      | Q4_0, 8 back             | Q4_0            | 1-92 1001-1003  |
      | Q4_0, 9 back             | Q4_0            | 1-91 1001-1003  |
      | Q4_0, 10 back            | Q4_0            | 1-90 1001-1003  |
      | Q4_0, 11 back            | Q4_0            | 1-89 1001-1003  |
      | Q4_0, 12 back            | Q4_0            | 1-88 1001-1003  |
      | Q4_0, 13 back            | Q4_0            | 1-87 1001-1003  |
      | Q4_0, 14 back            | Q4_0            | 1-86 1001-1003  |
      | Q4_0, 15 back            | Q4_0            | 1-85 1001-1003  |
      | Q4_0, 16 back            | Q4_0            | 1-84 1001-1003  |
      | Q4_0, 17 back            | Q4_0            | 1-83 1001-1003  |
      | Q4_0, 18 back            | Q4_0            | 1-82 1001-1003  |
      | Q4_0, 19 back            | Q4_0            | 1-81 1001-1003  |
      | Q4_0, 20 back            | Q4_0            | 1-80 1001-1003  |
      | Q4_0, 21 back            | Q4_0            | 1-79 1001-1003  |
      | Q4_0, 22 back            | Q4_0            | 1-78 1001-1003  |
      | Q4_0, 23 back            | Q4_0            | 1-77 1001-1003  |
      | Q4_0, 24 back            | Q4_0            | 1-76 1001-1003  |
      | Q4_0, 25 back            | Q4_0            | 1-75 1001-1003  |
      | Q4_0, 26 back            | Q4_0            | 1-74 1001-1003  |
      | Q4_0, 27 back            | Q4_0            | 1-73 1001-1003  |
      | Q4_0, 28 back            | Q4_0            | 1-72 1001-1003  |
      | Q4_0, 29 back            | Q4_0            | 1-71 1001-1003  |
      | Q4_0, 30 back            | Q4_0            | 1-70 1001-1003  |
      | Q4_0, 31 back            | Q4_0            | 1-69 1001-1003  |
      | Q4_0, 32 back            | Q4_0            | 1-68 1001-1003  |
      | Q4_0, 33 back            | Q4_0            | 1-67 1001-1003  |
      | Q4_0, 34 back            | Q4_0            | 1-66 1001-1003  |
      | Q4_0, 35 back            | Q4_0            | 1-65 1001-1003  |
      | Q4_0, 36 back            | Q4_0            | 1-64 1001-1003  |
      | Q4_0, 37 back            | Q4_0            | 1-63 1001-1003  |
      | Q4_0, 38 back            | Q4_0            | 1-62 1001-1003  |
      | Q4_0, 39 back            | Q4_0            | 1-61 1001-1003  |

  Scenario Outline: A branch of a branch, after a long answer
    Given the generated model "<model>"
    And a prompt of the tokens "1-100"
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": 300}
    And it only prepares the server
    And a prompt of the tokens "<last>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | case                               | model          | second         | last                     |
      | sliding-window, at 70 and 2 later  | sliding-window | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | sliding-window, at 70 and 12 later | sliding-window | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | sliding-window, at 70 and 30 later | sliding-window | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | sliding-window, at 70 and 60 later | sliding-window | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | sliding-window, at 85 and 2 later  | sliding-window | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | sliding-window, at 85 and 12 later | sliding-window | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | sliding-window, at 85 and 30 later | sliding-window | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | sliding-window, at 85 and 60 later | sliding-window | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | sliding-window, at 98 and 2 later  | sliding-window | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | sliding-window, at 98 and 12 later | sliding-window | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | sliding-window, at 98 and 30 later | sliding-window | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | sliding-window, at 98 and 60 later | sliding-window | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |
      | delta-net, at 70 and 2 later       | delta-net      | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | delta-net, at 70 and 12 later      | delta-net      | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | delta-net, at 70 and 30 later      | delta-net      | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | delta-net, at 70 and 60 later      | delta-net      | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | delta-net, at 85 and 2 later       | delta-net      | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | delta-net, at 85 and 12 later      | delta-net      | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | delta-net, at 85 and 30 later      | delta-net      | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | delta-net, at 85 and 60 later      | delta-net      | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | delta-net, at 98 and 2 later       | delta-net      | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | delta-net, at 98 and 12 later      | delta-net      | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | delta-net, at 98 and 30 later      | delta-net      | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | delta-net, at 98 and 60 later      | delta-net      | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |

    @exhaustive
    Examples:
      | case                                | model           | second         | last                     |
      | small, at 70 and 2 later            | small           | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | small, at 70 and 12 later           | small           | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | small, at 70 and 30 later           | small           | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | small, at 70 and 60 later           | small           | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | small, at 85 and 2 later            | small           | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | small, at 85 and 12 later           | small           | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | small, at 85 and 30 later           | small           | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | small, at 85 and 60 later           | small           | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | small, at 98 and 2 later            | small           | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | small, at 98 and 12 later           | small           | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | small, at 98 and 30 later           | small           | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | small, at 98 and 60 later           | small           | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |
      | recurrent, at 70 and 2 later        | recurrent       | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | recurrent, at 70 and 12 later       | recurrent       | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | recurrent, at 70 and 30 later       | recurrent       | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | recurrent, at 70 and 60 later       | recurrent       | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | recurrent, at 85 and 2 later        | recurrent       | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | recurrent, at 85 and 12 later       | recurrent       | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | recurrent, at 85 and 30 later       | recurrent       | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | recurrent, at 85 and 60 later       | recurrent       | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | recurrent, at 98 and 2 later        | recurrent       | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | recurrent, at 98 and 12 later       | recurrent       | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | recurrent, at 98 and 30 later       | recurrent       | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | recurrent, at 98 and 60 later       | recurrent       | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |
      | hybrid, at 70 and 2 later           | hybrid          | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | hybrid, at 70 and 12 later          | hybrid          | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | hybrid, at 70 and 30 later          | hybrid          | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | hybrid, at 70 and 60 later          | hybrid          | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | hybrid, at 85 and 2 later           | hybrid          | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | hybrid, at 85 and 12 later          | hybrid          | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | hybrid, at 85 and 30 later          | hybrid          | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | hybrid, at 85 and 60 later          | hybrid          | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | hybrid, at 98 and 2 later           | hybrid          | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | hybrid, at 98 and 12 later          | hybrid          | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | hybrid, at 98 and 30 later          | hybrid          | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | hybrid, at 98 and 60 later          | hybrid          | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |
      | attention-sinks, at 70 and 2 later  | attention-sinks | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | attention-sinks, at 70 and 12 later | attention-sinks | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | attention-sinks, at 70 and 30 later | attention-sinks | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | attention-sinks, at 70 and 60 later | attention-sinks | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | attention-sinks, at 85 and 2 later  | attention-sinks | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | attention-sinks, at 85 and 12 later | attention-sinks | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | attention-sinks, at 85 and 30 later | attention-sinks | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | attention-sinks, at 85 and 60 later | attention-sinks | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | attention-sinks, at 98 and 2 later  | attention-sinks | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | attention-sinks, at 98 and 12 later | attention-sinks | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | attention-sinks, at 98 and 30 later | attention-sinks | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | attention-sinks, at 98 and 60 later | attention-sinks | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |
      | Q4_0, at 70 and 2 later             | Q4_0            | 1-70 1001-1080 | 1-70 1001-1002 2001-2002 |
      | Q4_0, at 70 and 12 later            | Q4_0            | 1-70 1001-1080 | 1-70 1001-1012 2001-2002 |
      | Q4_0, at 70 and 30 later            | Q4_0            | 1-70 1001-1080 | 1-70 1001-1030 2001-2002 |
      | Q4_0, at 70 and 60 later            | Q4_0            | 1-70 1001-1080 | 1-70 1001-1060 2001-2002 |
      | Q4_0, at 85 and 2 later             | Q4_0            | 1-85 1001-1080 | 1-85 1001-1002 2001-2002 |
      | Q4_0, at 85 and 12 later            | Q4_0            | 1-85 1001-1080 | 1-85 1001-1012 2001-2002 |
      | Q4_0, at 85 and 30 later            | Q4_0            | 1-85 1001-1080 | 1-85 1001-1030 2001-2002 |
      | Q4_0, at 85 and 60 later            | Q4_0            | 1-85 1001-1080 | 1-85 1001-1060 2001-2002 |
      | Q4_0, at 98 and 2 later             | Q4_0            | 1-98 1001-1080 | 1-98 1001-1002 2001-2002 |
      | Q4_0, at 98 and 12 later            | Q4_0            | 1-98 1001-1080 | 1-98 1001-1012 2001-2002 |
      | Q4_0, at 98 and 30 later            | Q4_0            | 1-98 1001-1080 | 1-98 1001-1030 2001-2002 |
      | Q4_0, at 98 and 60 later            | Q4_0            | 1-98 1001-1080 | 1-98 1001-1060 2001-2002 |

  Scenario Outline: A short prompt is rewound after an unrelated one
    Given the generated model "<model>"
    And a prompt of the tokens "1-<length>"
    And a prompt of the tokens "1001-1003"
    And a prompt of the tokens "<shared> 2001-2002"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And a used slot was taken

    Examples:
      | model          | length | shared    |
      | sliding-window | 4      | 1001-1001 |
      | sliding-window | 4      | 1001-1002 |
      | sliding-window | 5      | 1001-1001 |
      | sliding-window | 5      | 1001-1002 |
      | sliding-window | 6      | 1001-1001 |
      | sliding-window | 6      | 1001-1002 |
      | sliding-window | 22     | 1001-1001 |
      | sliding-window | 22     | 1001-1002 |
      | delta-net      | 4      | 1001-1001 |
      | delta-net      | 4      | 1001-1002 |
      | delta-net      | 5      | 1001-1001 |
      | delta-net      | 5      | 1001-1002 |
      | delta-net      | 6      | 1001-1001 |
      | delta-net      | 6      | 1001-1002 |
      | delta-net      | 22     | 1001-1001 |
      | delta-net      | 22     | 1001-1002 |

    @exhaustive
    Examples:
      | model           | length | shared    |
      | small           | 1      | 1001-1001 |
      | small           | 1      | 1001-1002 |
      | small           | 3      | 1001-1001 |
      | small           | 3      | 1001-1002 |
      | small           | 4      | 1001-1001 |
      | small           | 4      | 1001-1002 |
      | small           | 5      | 1001-1001 |
      | small           | 5      | 1001-1002 |
      | small           | 6      | 1001-1001 |
      | small           | 6      | 1001-1002 |
      | small           | 7      | 1001-1001 |
      | small           | 7      | 1001-1002 |
      | small           | 20     | 1001-1001 |
      | small           | 20     | 1001-1002 |
      | small           | 21     | 1001-1001 |
      | small           | 21     | 1001-1002 |
      | small           | 22     | 1001-1001 |
      | small           | 22     | 1001-1002 |
      | small           | 23     | 1001-1001 |
      | small           | 23     | 1001-1002 |
      | sliding-window  | 1      | 1001-1001 |
      | sliding-window  | 1      | 1001-1002 |
      | sliding-window  | 3      | 1001-1001 |
      | sliding-window  | 3      | 1001-1002 |
      | sliding-window  | 7      | 1001-1001 |
      | sliding-window  | 7      | 1001-1002 |
      | sliding-window  | 20     | 1001-1001 |
      | sliding-window  | 20     | 1001-1002 |
      | sliding-window  | 21     | 1001-1001 |
      | sliding-window  | 21     | 1001-1002 |
      | sliding-window  | 23     | 1001-1001 |
      | sliding-window  | 23     | 1001-1002 |
      | recurrent       | 1      | 1001-1001 |
      | recurrent       | 1      | 1001-1002 |
      | recurrent       | 3      | 1001-1001 |
      | recurrent       | 3      | 1001-1002 |
      | recurrent       | 4      | 1001-1001 |
      | recurrent       | 4      | 1001-1002 |
      | recurrent       | 5      | 1001-1001 |
      | recurrent       | 5      | 1001-1002 |
      | recurrent       | 6      | 1001-1001 |
      | recurrent       | 6      | 1001-1002 |
      | recurrent       | 7      | 1001-1001 |
      | recurrent       | 7      | 1001-1002 |
      | recurrent       | 20     | 1001-1001 |
      | recurrent       | 20     | 1001-1002 |
      | recurrent       | 21     | 1001-1001 |
      | recurrent       | 21     | 1001-1002 |
      | recurrent       | 22     | 1001-1001 |
      | recurrent       | 22     | 1001-1002 |
      | recurrent       | 23     | 1001-1001 |
      | recurrent       | 23     | 1001-1002 |
      | hybrid          | 1      | 1001-1001 |
      | hybrid          | 1      | 1001-1002 |
      | hybrid          | 3      | 1001-1001 |
      | hybrid          | 3      | 1001-1002 |
      | hybrid          | 4      | 1001-1001 |
      | hybrid          | 4      | 1001-1002 |
      | hybrid          | 5      | 1001-1001 |
      | hybrid          | 5      | 1001-1002 |
      | hybrid          | 6      | 1001-1001 |
      | hybrid          | 6      | 1001-1002 |
      | hybrid          | 7      | 1001-1001 |
      | hybrid          | 7      | 1001-1002 |
      | hybrid          | 20     | 1001-1001 |
      | hybrid          | 20     | 1001-1002 |
      | hybrid          | 21     | 1001-1001 |
      | hybrid          | 21     | 1001-1002 |
      | hybrid          | 22     | 1001-1001 |
      | hybrid          | 22     | 1001-1002 |
      | hybrid          | 23     | 1001-1001 |
      | hybrid          | 23     | 1001-1002 |
      | delta-net       | 1      | 1001-1001 |
      | delta-net       | 1      | 1001-1002 |
      | delta-net       | 3      | 1001-1001 |
      | delta-net       | 3      | 1001-1002 |
      | delta-net       | 7      | 1001-1001 |
      | delta-net       | 7      | 1001-1002 |
      | delta-net       | 20     | 1001-1001 |
      | delta-net       | 20     | 1001-1002 |
      | delta-net       | 21     | 1001-1001 |
      | delta-net       | 21     | 1001-1002 |
      | delta-net       | 23     | 1001-1001 |
      | delta-net       | 23     | 1001-1002 |
      | attention-sinks | 1      | 1001-1001 |
      | attention-sinks | 1      | 1001-1002 |
      | attention-sinks | 3      | 1001-1001 |
      | attention-sinks | 3      | 1001-1002 |
      | attention-sinks | 4      | 1001-1001 |
      | attention-sinks | 4      | 1001-1002 |
      | attention-sinks | 5      | 1001-1001 |
      | attention-sinks | 5      | 1001-1002 |
      | attention-sinks | 6      | 1001-1001 |
      | attention-sinks | 6      | 1001-1002 |
      | attention-sinks | 7      | 1001-1001 |
      | attention-sinks | 7      | 1001-1002 |
      | attention-sinks | 20     | 1001-1001 |
      | attention-sinks | 20     | 1001-1002 |
      | attention-sinks | 21     | 1001-1001 |
      | attention-sinks | 21     | 1001-1002 |
      | attention-sinks | 22     | 1001-1001 |
      | attention-sinks | 22     | 1001-1002 |
      | attention-sinks | 23     | 1001-1001 |
      | attention-sinks | 23     | 1001-1002 |
      | Q4_0            | 1      | 1001-1001 |
      | Q4_0            | 1      | 1001-1002 |
      | Q4_0            | 3      | 1001-1001 |
      | Q4_0            | 3      | 1001-1002 |
      | Q4_0            | 4      | 1001-1001 |
      | Q4_0            | 4      | 1001-1002 |
      | Q4_0            | 5      | 1001-1001 |
      | Q4_0            | 5      | 1001-1002 |
      | Q4_0            | 6      | 1001-1001 |
      | Q4_0            | 6      | 1001-1002 |
      | Q4_0            | 7      | 1001-1001 |
      | Q4_0            | 7      | 1001-1002 |
      | Q4_0            | 20     | 1001-1001 |
      | Q4_0            | 20     | 1001-1002 |
      | Q4_0            | 21     | 1001-1001 |
      | Q4_0            | 21     | 1001-1002 |
      | Q4_0            | 22     | 1001-1001 |
      | Q4_0            | 22     | 1001-1002 |
      | Q4_0            | 23     | 1001-1001 |
      | Q4_0            | 23     | 1001-1002 |

  Scenario Outline: A speculating request leaves nothing behind, wherever it ends
    Given the generated model "<model>"
    And <drafts>
    And a prompt of the tokens "1-20"
    And it has <ending>
    And a prompt of the tokens "1-18 1001-1006"
    And it has <ending>
    And a prompt of the tokens "2001-2006"
    And it has <ending>
    When the requests are sent one after another
    Then each answer is the same as on a plain server, drift aside
    And drafts were made
    And the cache was in use

    Examples:
      | case                                             | model          | drafts                                            | ending                           |
      | delta-net-mtp, {"n_predict": 3}                  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 3}                 |
      | delta-net-mtp, {"n_predict": 4}                  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 4}                 |
      | delta-net-mtp, {"n_predict": 5}                  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 5}                 |
      | delta-net-mtp, {"n_predict": 6}                  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 6}                 |
      | delta-net-mtp, {"n_predict": 40, "stop": ["e"]}  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 40, "stop": ["e"]} |
      | delta-net-mtp, {"n_predict": 40, "stop": ["i"]}  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 40, "stop": ["i"]} |
      | delta-net-mtp, {"n_predict": 40, "stop": ["o"]}  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 40, "stop": ["o"]} |
      | delta-net-mtp, {"n_predict": 40, "stop": ["u"]}  | delta-net-mtp  | "draft-mtp" speculation drafts up to 3 tokens     | {"n_predict": 40, "stop": ["u"]} |
      | default, {"n_predict": 3}                        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 3}                 |
      | default, {"n_predict": 4}                        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 4}                 |
      | default, {"n_predict": 5}                        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 5}                 |
      | default, {"n_predict": 6}                        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 6}                 |
      | default, {"n_predict": 40, "stop": ["e"]}        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 40, "stop": ["e"]} |
      | default, {"n_predict": 40, "stop": ["i"]}        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 40, "stop": ["i"]} |
      | default, {"n_predict": 40, "stop": ["o"]}        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 40, "stop": ["o"]} |
      | default, {"n_predict": 40, "stop": ["u"]}        | default        | the generated model "draft" drafts up to 3 tokens | {"n_predict": 40, "stop": ["u"]} |
      | hybrid, {"n_predict": 3}                         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 3}                 |
      | hybrid, {"n_predict": 4}                         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 4}                 |
      | hybrid, {"n_predict": 5}                         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 5}                 |
      | hybrid, {"n_predict": 6}                         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 6}                 |
      | hybrid, {"n_predict": 40, "stop": ["e"]}         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["e"]} |
      | hybrid, {"n_predict": 40, "stop": ["i"]}         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["i"]} |
      | hybrid, {"n_predict": 40, "stop": ["o"]}         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["o"]} |
      | hybrid, {"n_predict": 40, "stop": ["u"]}         | hybrid         | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["u"]} |
      | sliding-window, {"n_predict": 3}                 | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 3}                 |
      | sliding-window, {"n_predict": 4}                 | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 4}                 |
      | sliding-window, {"n_predict": 5}                 | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 5}                 |
      | sliding-window, {"n_predict": 6}                 | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 6}                 |
      | sliding-window, {"n_predict": 40, "stop": ["e"]} | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["e"]} |
      | sliding-window, {"n_predict": 40, "stop": ["i"]} | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["i"]} |
      | sliding-window, {"n_predict": 40, "stop": ["o"]} | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["o"]} |
      | sliding-window, {"n_predict": 40, "stop": ["u"]} | sliding-window | the model drafts up to 3 tokens for itself        | {"n_predict": 40, "stop": ["u"]} |

  Scenario Outline: With nothing between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                              | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, one more, past the window          | small           | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | small, one slot, limit 4, 300, one less, new end                  | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | small, one slot, limit 4, 300, new end, one less                  | small           | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | small, one slot, limit 4, 300, past the window, halfway           | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | small, one slot, limit 4, 300, past the window, two tokens        | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-2                       |
      | small, one slot, limit 4, 300, long branch, two tokens            | small           | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-2                       |
      | small, one slot, limit 4, 300, halfway, past the window           | small           | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | small, one slot, limit 4, 300, halfway, long branch               | small           | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | small, one slot, limit 4, 2, again, one more                      | small           | 1     |                     | 4     | 1-2   | 1-2             | 1-2 2001-2001             |
      | small, one slot, limit 4, 2, again, long branch                   | small           | 1     |                     | 4     | 1-2   | 1-2             | 1-1 2001-2500             |
      | small, no host cache, limit 4, 300, again, again                  | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-300           | 1-300                     |
      | small, no host cache, limit 4, 40, new end, two tokens            | small           | 1     | --cache-ram 0       | 4     | 1-40  | 1-36 1001-1006  | 1-2                       |
      | small, two slots, limit 4, 300, new end, past the window          | small           | 2     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | sliding-window, one slot, limit 4, 300, past the window, one less | sliding-window  | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | sliding-window, one slot, limit 4, 300, two tokens, one more      | sliding-window  | 1     |                     | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | sliding-window, one slot, limit 4, 40, one more, long branch      | sliding-window  | 1     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |
      | recurrent, no host cache, limit 1, 300, one less, one less        | recurrent       | 1     | --cache-ram 0       | 1     | 1-300 | 1-299           | 1-298                     |
      | hybrid, one slot, limit 4, 300, past the window, new end          | hybrid          | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | hybrid, one checkpoint, limit 4, 300, halfway, halfway            | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | hybrid, a unified cache, limit 4, 40, again, one more             | hybrid          | 2     | -kvu                | 4     | 1-40  | 1-40            | 1-40 2001-2001            |
      | delta-net, one slot, limit 4, 300, long branch, back              | delta-net       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 300, two tokens, halfway            | delta-net       | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | attention-sinks, two slots, limit 4, 40, long branch, new end     | attention-sinks | 2     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | Q4_0, one slot, limit 4, 300, one more, again                     | Q4_0            | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | Q4_0, one slot, limit 4, 300, halfway, again                      | Q4_0            | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | Q4_0, one slot, limit 4, 300, halfway, one less                   | Q4_0            | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | Q4_0, one slot, limit 4, 300, two tokens, back                    | Q4_0            | 1     |                     | 4     | 1-300 | 1-2             | 1-300 2001-2002           |
      | Q4_0, two slots, limit 4, 2, two tokens, two tokens               | Q4_0            | 2     |                     | 4     | 1-2   | 1-2             | 1-2                       |

    Examples: Known to fail on some builds
      | case                                   | model           | slots | flags | limit | first | second          | third           |
      | exactly what the slot holds, second    | recurrent       | 1     |       | 1     | 1-300 | 1-300           | 1-300           |
      | exactly what the slot holds, third     | recurrent       | 1     |       | 1     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 |
      | exactly what the slot holds, cut to it | recurrent       | 1     |       | 1     | 1-2   | 1-2             | 1-2             |
      | the size of the warm-up, first         | attention-sinks | 1     |       | 4     | 1-2   | 1-2             | 1-2             |
      | the size of the warm-up, second        | attention-sinks | 1     |       | 4     | 1-300 | 1-2             | 1-2             |
      | the size of the warm-up, third         | attention-sinks | 1     |       | 4     | 1-300 | 1-300           | 1-2             |

    @exhaustive
    Examples:
      | case                                                                         | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, new end, again                                | small           | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | small, one slot, limit 4, 300, past the window, new end                      | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | small, one slot, limit 4, 300, long branch, long branch                      | small           | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | small, one slot, limit 4, 2, new end, long branch                            | small           | 1     |                     | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2500   |
      | small, one slot, limit 1, 300, again, one more                               | small           | 1     |                     | 1     | 1-300 | 1-300           | 1-300 2001-2001           |
      | small, one slot, limit 1, 300, new end, again                                | small           | 1     |                     | 1     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | small, one slot, limit 1, 40, one less, halfway                              | small           | 1     |                     | 1     | 1-40  | 1-39            | 1-20 2001-2010            |
      | small, no host cache, limit 4, 300, again, long branch                       | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | small, no host cache, limit 4, 300, two tokens, one less                     | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-1                       |
      | small, no host cache, limit 4, 300, two tokens, back                         | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-300 2001-2002           |
      | small, no host cache, limit 1, 300, two tokens, past the window              | small           | 1     | --cache-ram 0       | 1     | 1-300 | 1-2             | 1-1 2001-2008             |
      | small, one checkpoint, limit 4, 300, again, one less                         | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-299                     |
      | small, one checkpoint, limit 4, 300, one more, past the window               | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | small, one checkpoint, limit 4, 300, one less, long branch                   | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | small, one checkpoint, limit 4, 300, one less, back                          | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-300 2001-2002           |
      | small, one checkpoint, limit 4, 300, new end, one more                       | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | small, one checkpoint, limit 4, 300, past the window, long branch            | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | small, one checkpoint, limit 4, 300, past the window, halfway                | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | small, one checkpoint, limit 4, 40, long branch, new end                     | small           | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | small, one checkpoint, limit 1, 300, one more, long branch                   | small           | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | small, two slots, limit 4, 300, again, one more                              | small           | 2     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2001           |
      | small, two slots, limit 4, 300, again, two tokens                            | small           | 2     |                     | 4     | 1-300 | 1-300           | 1-2                       |
      | small, two slots, limit 4, 300, one more, new end                            | small           | 2     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | small, two slots, limit 4, 300, two tokens, one less                         | small           | 2     |                     | 4     | 1-300 | 1-2             | 1-1                       |
      | small, a unified cache, limit 4, 300, past the window, again                 | small           | 2     | -kvu                | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | small, a unified cache, limit 1, 2, halfway, back                            | small           | 2     | -kvu                | 1     | 1-2   | 1-1 1001-1010   | 1-2 2001-2002             |
      | sliding-window, one slot, limit 4, 300, again, new end                       | sliding-window  | 1     |                     | 4     | 1-300 | 1-300           | 1-296 2001-2006           |
      | sliding-window, one slot, limit 4, 300, one more, new end                    | sliding-window  | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | sliding-window, one slot, limit 4, 300, halfway, past the window             | sliding-window  | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | sliding-window, one slot, limit 4, 300, two tokens, long branch              | sliding-window  | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2500             |
      | sliding-window, one slot, limit 4, 2, one more, past the window              | sliding-window  | 1     |                     | 4     | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | sliding-window, no host cache, limit 4, 300, past the window, one more       | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | sliding-window, no host cache, limit 4, 300, long branch, one less           | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | sliding-window, no host cache, limit 4, 40, again, halfway                   | sliding-window  | 1     | --cache-ram 0       | 4     | 1-40  | 1-40            | 1-20 2001-2010            |
      | sliding-window, one checkpoint, limit 4, 300, again, back                    | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | sliding-window, one checkpoint, limit 4, 300, two tokens, new end            | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-2             | 1-1 2001-2006             |
      | sliding-window, one checkpoint, limit 4, 40, one more, one less              | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-40 1001-1001  | 1-40                      |
      | sliding-window, one checkpoint, limit 4, 2, new end, halfway                 | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | sliding-window, one checkpoint, limit 1, 300, one less, two tokens           | sliding-window  | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-299           | 1-2                       |
      | sliding-window, two slots, limit 4, 300, past the window, again              | sliding-window  | 2     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | sliding-window, a unified cache, limit 4, 40, new end, back                  | sliding-window  | 2     | -kvu                | 4     | 1-40  | 1-36 1001-1006  | 1-40 2001-2002            |
      | recurrent, one slot, limit 4, 300, again, past the window                    | recurrent       | 1     |                     | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | recurrent, one slot, limit 4, 300, one less, again                           | recurrent       | 1     |                     | 4     | 1-300 | 1-299           | 1-299                     |
      | recurrent, one slot, limit 4, 300, one less, one more                        | recurrent       | 1     |                     | 4     | 1-300 | 1-299           | 1-299 2001-2001           |
      | recurrent, one slot, limit 4, 300, new end, two tokens                       | recurrent       | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-2                       |
      | recurrent, one slot, limit 4, 300, past the window, again                    | recurrent       | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | recurrent, one slot, limit 4, 300, past the window, one more                 | recurrent       | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | recurrent, one slot, limit 4, 300, long branch, halfway                      | recurrent       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | recurrent, one slot, limit 4, 300, long branch, two tokens                   | recurrent       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-2                       |
      | recurrent, one slot, limit 4, 2, two tokens, again                           | recurrent       | 1     |                     | 4     | 1-2   | 1-2             | 1-2                       |
      | recurrent, no host cache, limit 4, 2, one less, long branch                  | recurrent       | 1     | --cache-ram 0       | 4     | 1-2   | 1-1             | 1-1 2001-2500             |
      | recurrent, no host cache, limit 4, 2, past the window, back                  | recurrent       | 1     | --cache-ram 0       | 4     | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | recurrent, one checkpoint, limit 4, 300, one less, one less                  | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-298                     |
      | recurrent, one checkpoint, limit 4, 300, long branch, again                  | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | recurrent, two slots, limit 4, 300, halfway, one more                        | recurrent       | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | recurrent, two slots, limit 1, 300, new end, new end                         | recurrent       | 2     |                     | 1     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | recurrent, a unified cache, limit 4, 300, one more, halfway                  | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | recurrent, a unified cache, limit 4, 300, new end, long branch               | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | recurrent, a unified cache, limit 4, 40, again, again                        | recurrent       | 2     | -kvu                | 4     | 1-40  | 1-40            | 1-40                      |
      | recurrent, a unified cache, limit 1, 2, past the window, one less            | recurrent       | 2     | -kvu                | 1     | 1-2   | 1-1 1001-1008   | 1-1 1001-1007             |
      | hybrid, one slot, limit 4, 300, again, one less                              | hybrid          | 1     |                     | 4     | 1-300 | 1-300           | 1-299                     |
      | hybrid, one slot, limit 4, 300, again, new end                               | hybrid          | 1     |                     | 4     | 1-300 | 1-300           | 1-296 2001-2006           |
      | hybrid, one slot, limit 4, 300, one less, new end                            | hybrid          | 1     |                     | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | hybrid, one slot, limit 4, 300, new end, back                                | hybrid          | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | hybrid, one slot, limit 4, 300, past the window, past the window             | hybrid          | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | hybrid, one slot, limit 4, 300, long branch, again                           | hybrid          | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | hybrid, one slot, limit 4, 300, long branch, past the window                 | hybrid          | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | hybrid, one slot, limit 4, 2, two tokens, back                               | hybrid          | 1     |                     | 4     | 1-2   | 1-2             | 1-2 2001-2002             |
      | hybrid, no host cache, limit 4, 300, one more, again                         | hybrid          | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | hybrid, no host cache, limit 4, 40, halfway, one more                        | hybrid          | 1     | --cache-ram 0       | 4     | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | hybrid, one checkpoint, limit 4, 300, one more, two tokens                   | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-2                       |
      | hybrid, one checkpoint, limit 4, 40, again, long branch                      | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-40            | 1-24 2001-2500            |
      | hybrid, one checkpoint, limit 4, 2, one more, back                           | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | hybrid, two slots, limit 4, 2, new end, past the window                      | hybrid          | 2     |                     | 4     | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | hybrid, two slots, limit 1, 40, two tokens, halfway                          | hybrid          | 2     |                     | 1     | 1-40  | 1-2             | 1-1 2001-2010             |
      | hybrid, a unified cache, limit 1, 40, one less, one more                     | hybrid          | 2     | -kvu                | 1     | 1-40  | 1-39            | 1-39 2001-2001            |
      | delta-net, one slot, limit 4, 300, new end, new end                          | delta-net       | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | delta-net, one slot, limit 4, 300, new end, back                             | delta-net       | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 300, long branch, again                        | delta-net       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | delta-net, one slot, limit 4, 300, halfway, one less                         | delta-net       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | delta-net, one slot, limit 4, 2, two tokens, one more                        | delta-net       | 1     |                     | 4     | 1-2   | 1-2             | 1-2 2001-2001             |
      | delta-net, one slot, limit 1, 300, two tokens, long branch                   | delta-net       | 1     |                     | 1     | 1-300 | 1-2             | 1-1 2001-2500             |
      | delta-net, no host cache, limit 4, 300, one less, back                       | delta-net       | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-300 2001-2002           |
      | delta-net, no host cache, limit 4, 300, new end, halfway                     | delta-net       | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | delta-net, no host cache, limit 4, 300, halfway, two tokens                  | delta-net       | 1     | --cache-ram 0       | 4     | 1-300 | 1-150 1001-1010 | 1-2                       |
      | delta-net, no host cache, limit 4, 2, again, new end                         | delta-net       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-1 2001-2006             |
      | delta-net, one checkpoint, limit 4, 40, past the window, past the window     | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-6 1001-1008   | 1-1 2001-2008             |
      | delta-net, one checkpoint, limit 4, 2, again, again                          | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-2                       |
      | delta-net, two slots, limit 4, 300, again, past the window                   | delta-net       | 2     |                     | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | delta-net, two slots, limit 4, 300, one more, back                           | delta-net       | 2     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | delta-net, a unified cache, limit 4, 40, one less, again                     | delta-net       | 2     | -kvu                | 4     | 1-40  | 1-39            | 1-39                      |
      | attention-sinks, one slot, limit 4, 300, again, one more                     | attention-sinks | 1     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2001           |
      | attention-sinks, one slot, limit 4, 300, one more, one less                  | attention-sinks | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | attention-sinks, one slot, limit 4, 300, one less, long branch               | attention-sinks | 1     |                     | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | attention-sinks, one slot, limit 4, 300, past the window, long branch        | attention-sinks | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | attention-sinks, no host cache, limit 4, 300, one less, new end              | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | attention-sinks, no host cache, limit 4, 300, new end, long branch           | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | attention-sinks, no host cache, limit 1, 300, one less, again                | attention-sinks | 1     | --cache-ram 0       | 1     | 1-300 | 1-299           | 1-299                     |
      | attention-sinks, no host cache, limit 1, 300, new end, back                  | attention-sinks | 1     | --cache-ram 0       | 1     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | attention-sinks, one checkpoint, limit 4, 300, long branch, one more         | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | attention-sinks, two slots, limit 4, 300, again, long branch                 | attention-sinks | 2     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | attention-sinks, two slots, limit 1, 40, long branch, halfway                | attention-sinks | 2     |                     | 1     | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | attention-sinks, a unified cache, limit 4, 300, again, halfway               | attention-sinks | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | attention-sinks, a unified cache, limit 4, 300, long branch, past the window | attention-sinks | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | attention-sinks, a unified cache, limit 4, 300, halfway, new end             | attention-sinks | 2     | -kvu                | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | Q4_0, one slot, limit 4, 300, one more, one more                             | Q4_0            | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | Q4_0, one slot, limit 4, 300, new end, one less                              | Q4_0            | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | Q4_0, one slot, limit 4, 300, new end, halfway                               | Q4_0            | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | Q4_0, one slot, limit 4, 300, past the window, halfway                       | Q4_0            | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | Q4_0, one slot, limit 4, 300, long branch, new end                           | Q4_0            | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | Q4_0, one slot, limit 4, 300, two tokens, long branch                        | Q4_0            | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2500             |
      | Q4_0, one slot, limit 1, 300, again, one less                                | Q4_0            | 1     |                     | 1     | 1-300 | 1-300           | 1-299                     |
      | Q4_0, one slot, limit 1, 2, long branch, back                                | Q4_0            | 1     |                     | 1     | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | Q4_0, no host cache, limit 4, 300, halfway, long branch                      | Q4_0            | 1     | --cache-ram 0       | 4     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | Q4_0, one checkpoint, limit 4, 40, halfway, halfway                          | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | Q4_0, one checkpoint, limit 4, 2, halfway, two tokens                        | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | Q4_0, two slots, limit 4, 40, one less, past the window                      | Q4_0            | 2     |                     | 4     | 1-40  | 1-39            | 1-5 2001-2008             |
      | Q4_0, two slots, limit 4, 40, past the window, two tokens                    | Q4_0            | 2     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-2                       |
      | Q4_0, a unified cache, limit 4, 40, two tokens, two tokens                   | Q4_0            | 2     | -kvu                | 4     | 1-40  | 1-2             | 1-2                       |

  Scenario Outline: With an eviction between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And a prompt of the tokens "9001-9050"
    And it is a neighbour
    And it is queued <slots> times
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                                        | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 2, again, halfway                                 | small           | 1     |                     | 4     | 1-2   | 1-2             | 1-1 2001-2010             |
      | small, one checkpoint, limit 4, 300, long branch, one more                  | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | sliding-window, two slots, limit 4, 300, one less, two tokens               | sliding-window  | 2     |                     | 4     | 1-300 | 1-299           | 1-2                       |
      | sliding-window, a unified cache, limit 4, 300, long branch, past the window | sliding-window  | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | recurrent, one slot, limit 4, 300, one more, one less                       | recurrent       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | recurrent, one slot, limit 4, 300, two tokens, again                        | recurrent       | 1     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | hybrid, a unified cache, limit 4, 300, one less, long branch                | hybrid          | 2     | -kvu                | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | hybrid, a unified cache, limit 4, 300, new end, past the window             | hybrid          | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | delta-net, no host cache, limit 4, 2, again, new end                        | delta-net       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-1 2001-2006             |
      | attention-sinks, two slots, limit 1, 40, halfway, back                      | attention-sinks | 2     |                     | 1     | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | Q4_0, one checkpoint, limit 4, 300, past the window, past the window        | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |

    @exhaustive
    Examples:
      | case                                                                     | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, again, long branch                        | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | small, one slot, limit 4, 300, again, halfway                            | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | small, one slot, limit 4, 300, again, two tokens                         | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-2                       |
      | small, one slot, limit 4, 300, past the window, back                     | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | small, one slot, limit 4, 300, long branch, two tokens                   | small           | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-2                       |
      | small, one slot, limit 4, 300, halfway, halfway                          | small           | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | small, one slot, limit 4, 300, two tokens, new end                       | small           | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2006             |
      | small, one slot, limit 1, 2, again, new end                              | small           | 1     |                     | 1     | 1-2   | 1-2             | 1-1 2001-2006             |
      | small, no host cache, limit 4, 40, one less, long branch                 | small           | 1     | --cache-ram 0       | 4     | 1-40  | 1-39            | 1-23 2001-2500            |
      | small, no host cache, limit 4, 40, halfway, past the window              | small           | 1     | --cache-ram 0       | 4     | 1-40  | 1-20 1001-1010  | 1-1 2001-2008             |
      | small, no host cache, limit 4, 2, past the window, back                  | small           | 1     | --cache-ram 0       | 4     | 1-2   | 1-1 1001-1008   | 1-2 2001-2002             |
      | small, no host cache, limit 4, 2, long branch, again                     | small           | 1     | --cache-ram 0       | 4     | 1-2   | 1-1 1001-1500   | 1-1 1001-1500             |
      | small, one checkpoint, limit 4, 300, past the window, one less           | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | small, one checkpoint, limit 1, 2, two tokens, two tokens                | small           | 1     | --ctx-checkpoints 1 | 1     | 1-2   | 1-2             | 1-2                       |
      | small, two slots, limit 4, 2, two tokens, long branch                    | small           | 2     |                     | 4     | 1-2   | 1-2             | 1-1 2001-2500             |
      | small, two slots, limit 1, 40, one more, one less                        | small           | 2     |                     | 1     | 1-40  | 1-40 1001-1001  | 1-40                      |
      | small, a unified cache, limit 4, 300, new end, one more                  | small           | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | small, a unified cache, limit 4, 2, new end, past the window             | small           | 2     | -kvu                | 4     | 1-2   | 1-1 1001-1006   | 1-1 2001-2008             |
      | sliding-window, one slot, limit 4, 300, again, halfway                   | sliding-window  | 1     |                     | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | sliding-window, one slot, limit 4, 300, new end, one less                | sliding-window  | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | sliding-window, one slot, limit 4, 300, past the window, past the window | sliding-window  | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | sliding-window, one slot, limit 4, 300, two tokens, halfway              | sliding-window  | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | sliding-window, one slot, limit 1, 40, one less, again                   | sliding-window  | 1     |                     | 1     | 1-40  | 1-39            | 1-39                      |
      | sliding-window, no host cache, limit 4, 300, one more, two tokens        | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-2                       |
      | sliding-window, no host cache, limit 4, 300, one more, back              | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | sliding-window, no host cache, limit 4, 300, long branch, new end        | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | sliding-window, no host cache, limit 4, 2, two tokens, long branch       | sliding-window  | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-1 2001-2500             |
      | sliding-window, one checkpoint, limit 1, 300, new end, back              | sliding-window  | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | sliding-window, two slots, limit 1, 40, halfway, long branch             | sliding-window  | 2     |                     | 1     | 1-40  | 1-20 1001-1010  | 1-18 2001-2500            |
      | sliding-window, a unified cache, limit 4, 300, long branch, one more     | sliding-window  | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | sliding-window, a unified cache, limit 4, 300, two tokens, again         | sliding-window  | 2     | -kvu                | 4     | 1-300 | 1-2             | 1-2                       |
      | sliding-window, a unified cache, limit 4, 2, again, one more             | sliding-window  | 2     | -kvu                | 4     | 1-2   | 1-2             | 1-2 2001-2001             |
      | sliding-window, a unified cache, limit 4, 2, past the window, two tokens | sliding-window  | 2     | -kvu                | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1001             |
      | recurrent, one slot, limit 4, 300, new end, new end                      | recurrent       | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | recurrent, one slot, limit 4, 300, halfway, again                        | recurrent       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | recurrent, one slot, limit 4, 300, halfway, one less                     | recurrent       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | recurrent, one slot, limit 4, 300, two tokens, back                      | recurrent       | 1     |                     | 4     | 1-300 | 1-2             | 1-300 2001-2002           |
      | recurrent, no host cache, limit 1, 2, new end, one more                  | recurrent       | 1     | --cache-ram 0       | 1     | 1-2   | 1-1 1001-1006   | 1-1 1001-1006 2001-2001   |
      | recurrent, one checkpoint, limit 4, 300, one more, long branch           | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | recurrent, one checkpoint, limit 1, 300, halfway, past the window        | recurrent       | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | recurrent, two slots, limit 4, 300, long branch, back                    | recurrent       | 2     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | recurrent, two slots, limit 4, 40, one less, two tokens                  | recurrent       | 2     |                     | 4     | 1-40  | 1-39            | 1-2                       |
      | recurrent, two slots, limit 4, 2, again, past the window                 | recurrent       | 2     |                     | 4     | 1-2   | 1-2             | 1-1 2001-2008             |
      | recurrent, a unified cache, limit 4, 40, past the window, halfway        | recurrent       | 2     | -kvu                | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1001 2001-2010   |
      | hybrid, one slot, limit 4, 300, new end, again                           | hybrid          | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | hybrid, one slot, limit 4, 300, two tokens, again                        | hybrid          | 1     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | hybrid, one slot, limit 4, 300, two tokens, past the window              | hybrid          | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2008             |
      | hybrid, one slot, limit 1, 300, two tokens, one less                     | hybrid          | 1     |                     | 1     | 1-300 | 1-2             | 1-1                       |
      | hybrid, one slot, limit 1, 2, halfway, two tokens                        | hybrid          | 1     |                     | 1     | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | hybrid, no host cache, limit 4, 300, past the window, new end            | hybrid          | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | hybrid, no host cache, limit 4, 40, again, one less                      | hybrid          | 1     | --cache-ram 0       | 4     | 1-40  | 1-40            | 1-39                      |
      | hybrid, one checkpoint, limit 4, 300, halfway, new end                   | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | hybrid, two slots, limit 4, 300, past the window, halfway                | hybrid          | 2     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | hybrid, two slots, limit 1, 300, one less, one more                      | hybrid          | 2     |                     | 1     | 1-300 | 1-299           | 1-299 2001-2001           |
      | hybrid, a unified cache, limit 4, 40, one more, new end                  | hybrid          | 2     | -kvu                | 4     | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | hybrid, a unified cache, limit 4, 2, halfway, long branch                | hybrid          | 2     | -kvu                | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2500   |
      | hybrid, a unified cache, limit 1, 40, long branch, back                  | hybrid          | 2     | -kvu                | 1     | 1-40  | 1-24 1001-1500  | 1-40 2001-2002            |
      | delta-net, one slot, limit 4, 300, again, halfway                        | delta-net       | 1     |                     | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | delta-net, one slot, limit 4, 300, one more, again                       | delta-net       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | delta-net, one slot, limit 4, 300, long branch, long branch              | delta-net       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | delta-net, one slot, limit 4, 300, halfway, back                         | delta-net       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 40, long branch, one less                  | delta-net       | 1     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | delta-net, no host cache, limit 1, 300, one more, halfway                | delta-net       | 1     | --cache-ram 0       | 1     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | delta-net, one checkpoint, limit 4, 300, long branch, past the window    | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | delta-net, one checkpoint, limit 4, 40, two tokens, two tokens           | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-2             | 1-2                       |
      | delta-net, two slots, limit 4, 40, past the window, one more             | delta-net       | 2     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | delta-net, two slots, limit 4, 2, one less, new end                      | delta-net       | 2     |                     | 4     | 1-2   | 1-1             | 1-1 2001-2006             |
      | delta-net, a unified cache, limit 4, 300, one less, past the window      | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-299           | 1-265 2001-2008           |
      | delta-net, a unified cache, limit 4, 300, new end, again                 | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | attention-sinks, one slot, limit 4, 300, one less, past the window       | attention-sinks | 1     |                     | 4     | 1-300 | 1-299           | 1-265 2001-2008           |
      | attention-sinks, one slot, limit 4, 300, past the window, again          | attention-sinks | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | attention-sinks, one slot, limit 4, 300, halfway, one more               | attention-sinks | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | attention-sinks, one slot, limit 4, 40, past the window, long branch     | attention-sinks | 1     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | attention-sinks, no host cache, limit 4, 300, one more, one more         | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | attention-sinks, no host cache, limit 4, 300, one more, one less         | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | attention-sinks, no host cache, limit 4, 300, long branch, back          | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | attention-sinks, one checkpoint, limit 4, 300, one less, halfway         | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | attention-sinks, one checkpoint, limit 1, 300, again, again              | attention-sinks | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-300           | 1-300                     |
      | attention-sinks, two slots, limit 4, 300, new end, halfway               | attention-sinks | 2     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | attention-sinks, a unified cache, limit 4, 300, long branch, new end     | attention-sinks | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | Q4_0, one slot, limit 1, 300, one more, past the window                  | Q4_0            | 1     |                     | 1     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | Q4_0, no host cache, limit 4, 300, one less, back                        | Q4_0            | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-300 2001-2002           |
      | Q4_0, no host cache, limit 4, 2, one more, one less                      | Q4_0            | 1     | --cache-ram 0       | 4     | 1-2   | 1-2 1001-1001   | 1-2                       |
      | Q4_0, no host cache, limit 1, 2, long branch, halfway                    | Q4_0            | 1     | --cache-ram 0       | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1250 2001-2010   |
      | Q4_0, one checkpoint, limit 4, 300, halfway, one more                    | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | Q4_0, one checkpoint, limit 4, 40, new end, two tokens                   | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-36 1001-1006  | 1-2                       |
      | Q4_0, one checkpoint, limit 1, 2, past the window, new end               | Q4_0            | 1     | --ctx-checkpoints 1 | 1     | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2006   |
      | Q4_0, two slots, limit 4, 300, again, again                              | Q4_0            | 2     |                     | 4     | 1-300 | 1-300           | 1-300                     |
      | Q4_0, two slots, limit 4, 300, new end, long branch                      | Q4_0            | 2     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | Q4_0, two slots, limit 4, 300, two tokens, one more                      | Q4_0            | 2     |                     | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | Q4_0, a unified cache, limit 4, 300, again, back                         | Q4_0            | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | Q4_0, a unified cache, limit 1, 40, one less, one less                   | Q4_0            | 2     | -kvu                | 1     | 1-40  | 1-39            | 1-38                      |

  Scenario Outline: With a restore between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And it has {"id_slot": 0}
    When the request is sent
    And slot 0 is saved as "first"
    Given a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    When the request is sent
    And slot 0 is restored from "first"
    Given a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                            | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, past the window, one less        | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | small, no host cache, limit 4, 300, two tokens, past the window | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-1 2001-2008             |
      | small, two slots, limit 1, 300, halfway, two tokens             | small           | 2     |                     | 1     | 1-300 | 1-150 1001-1010 | 1-2                       |
      | sliding-window, one checkpoint, limit 4, 2, two tokens, new end | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-1 2001-2006             |
      | recurrent, one slot, limit 4, 300, past the window, long branch | recurrent       | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | recurrent, two slots, limit 4, 300, one more, one more          | recurrent       | 2     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | hybrid, one slot, limit 4, 300, long branch, again              | hybrid          | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | delta-net, one checkpoint, limit 4, 300, one less, back         | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-300 2001-2002           |
      | attention-sinks, one slot, limit 4, 300, again, one less        | attention-sinks | 1     |                     | 4     | 1-300 | 1-300           | 1-299                     |
      | attention-sinks, no host cache, limit 4, 300, new end, one more | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | Q4_0, a unified cache, limit 4, 40, one less, halfway           | Q4_0            | 2     | -kvu                | 4     | 1-40  | 1-39            | 1-20 2001-2010            |

    @exhaustive
    Examples:
      | case                                                                      | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, one less, one less                         | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-298                     |
      | small, one slot, limit 4, 300, one less, new end                          | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | small, one slot, limit 4, 300, new end, back                              | small           | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | small, one slot, limit 4, 300, past the window, past the window           | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | small, one slot, limit 4, 300, long branch, two tokens                    | small           | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-2                       |
      | small, one slot, limit 4, 300, two tokens, long branch                    | small           | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2500             |
      | small, one slot, limit 4, 40, one more, one more                          | small           | 1     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | small, no host cache, limit 1, 40, past the window, two tokens            | small           | 1     | --cache-ram 0       | 1     | 1-40  | 1-6 1001-1008   | 1-2                       |
      | small, one checkpoint, limit 4, 300, halfway, long branch                 | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | small, one checkpoint, limit 1, 300, one less, again                      | small           | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-299           | 1-299                     |
      | small, two slots, limit 4, 300, again, past the window                    | small           | 2     |                     | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | small, two slots, limit 4, 300, halfway, new end                          | small           | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | small, two slots, limit 4, 40, long branch, past the window               | small           | 2     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1466 2001-2008  |
      | small, two slots, limit 4, 2, one less, one more                          | small           | 2     |                     | 4     | 1-2   | 1-1             | 1-1 2001-2001             |
      | small, a unified cache, limit 4, 300, two tokens, again                   | small           | 2     | -kvu                | 4     | 1-300 | 1-2             | 1-2                       |
      | small, a unified cache, limit 4, 40, new end, halfway                     | small           | 2     | -kvu                | 4     | 1-40  | 1-36 1001-1006  | 1-21 2001-2010            |
      | sliding-window, one slot, limit 4, 300, one less, back                    | sliding-window  | 1     |                     | 4     | 1-300 | 1-299           | 1-300 2001-2002           |
      | sliding-window, one slot, limit 4, 300, long branch, again                | sliding-window  | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | sliding-window, one slot, limit 4, 40, long branch, new end               | sliding-window  | 1     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1496 2001-2006  |
      | sliding-window, one slot, limit 1, 2, two tokens, one less                | sliding-window  | 1     |                     | 1     | 1-2   | 1-2             | 1-1                       |
      | sliding-window, no host cache, limit 4, 300, again, past the window       | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | sliding-window, no host cache, limit 4, 40, halfway, two tokens           | sliding-window  | 1     | --cache-ram 0       | 4     | 1-40  | 1-20 1001-1010  | 1-2                       |
      | sliding-window, one checkpoint, limit 4, 300, new end, long branch        | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | sliding-window, two slots, limit 4, 300, again, again                     | sliding-window  | 2     |                     | 4     | 1-300 | 1-300           | 1-300                     |
      | sliding-window, two slots, limit 4, 300, one less, long branch            | sliding-window  | 2     |                     | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | sliding-window, two slots, limit 4, 300, new end, one more                | sliding-window  | 2     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | sliding-window, two slots, limit 4, 40, one more, halfway                 | sliding-window  | 2     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-21 2001-2010            |
      | sliding-window, a unified cache, limit 1, 300, past the window, new end   | sliding-window  | 2     | -kvu                | 1     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | sliding-window, a unified cache, limit 1, 2, again, long branch           | sliding-window  | 2     | -kvu                | 1     | 1-2   | 1-2             | 1-1 2001-2500             |
      | recurrent, one slot, limit 4, 300, again, long branch                     | recurrent       | 1     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | recurrent, one slot, limit 4, 300, again, back                            | recurrent       | 1     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | recurrent, one slot, limit 4, 300, one more, one less                     | recurrent       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | recurrent, one slot, limit 1, 2, past the window, halfway                 | recurrent       | 1     |                     | 1     | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | recurrent, no host cache, limit 4, 300, new end, past the window          | recurrent       | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | recurrent, no host cache, limit 4, 300, two tokens, halfway               | recurrent       | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | recurrent, no host cache, limit 4, 2, one more, again                     | recurrent       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | recurrent, no host cache, limit 4, 2, two tokens, two tokens              | recurrent       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-2                       |
      | recurrent, no host cache, limit 1, 300, two tokens, new end               | recurrent       | 1     | --cache-ram 0       | 1     | 1-300 | 1-2             | 1-1 2001-2006             |
      | recurrent, one checkpoint, limit 4, 300, again, two tokens                | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-2                       |
      | recurrent, one checkpoint, limit 4, 2, long branch, one more              | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1500   | 1-1 1001-1500 2001-2001   |
      | recurrent, two slots, limit 1, 40, halfway, back                          | recurrent       | 2     |                     | 1     | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | recurrent, a unified cache, limit 4, 300, again, new end                  | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-296 2001-2006           |
      | recurrent, a unified cache, limit 1, 300, one less, two tokens            | recurrent       | 2     | -kvu                | 1     | 1-300 | 1-299           | 1-2                       |
      | hybrid, one slot, limit 4, 300, one less, again                           | hybrid          | 1     |                     | 4     | 1-300 | 1-299           | 1-299                     |
      | hybrid, one slot, limit 4, 300, past the window, one more                 | hybrid          | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | hybrid, one slot, limit 4, 300, past the window, long branch              | hybrid          | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | hybrid, one slot, limit 1, 300, long branch, long branch                  | hybrid          | 1     |                     | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | hybrid, no host cache, limit 4, 300, past the window, back                | hybrid          | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | hybrid, one checkpoint, limit 4, 300, again, halfway                      | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | hybrid, one checkpoint, limit 4, 300, halfway, one less                   | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | hybrid, one checkpoint, limit 4, 300, two tokens, one more                | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | hybrid, one checkpoint, limit 1, 40, one less, past the window            | hybrid          | 1     | --ctx-checkpoints 1 | 1     | 1-40  | 1-39            | 1-5 2001-2008             |
      | hybrid, two slots, limit 4, 300, two tokens, two tokens                   | hybrid          | 2     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | hybrid, two slots, limit 1, 2, new end, new end                           | hybrid          | 2     |                     | 1     | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | hybrid, a unified cache, limit 4, 2, one more, past the window            | hybrid          | 2     | -kvu                | 4     | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | delta-net, one slot, limit 4, 300, again, long branch                     | delta-net       | 1     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | delta-net, one slot, limit 4, 300, one more, two tokens                   | delta-net       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-2                       |
      | delta-net, one slot, limit 4, 300, two tokens, again                      | delta-net       | 1     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | delta-net, one slot, limit 4, 40, again, two tokens                       | delta-net       | 1     |                     | 4     | 1-40  | 1-40            | 1-2                       |
      | delta-net, no host cache, limit 1, 300, one less, one more                | delta-net       | 1     | --cache-ram 0       | 1     | 1-300 | 1-299           | 1-299 2001-2001           |
      | delta-net, one checkpoint, limit 4, 300, one less, halfway                | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | delta-net, one checkpoint, limit 4, 2, long branch, back                  | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1500   | 1-2 2001-2002             |
      | delta-net, one checkpoint, limit 1, 40, halfway, new end                  | delta-net       | 1     | --ctx-checkpoints 1 | 1     | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | delta-net, two slots, limit 4, 2, past the window, past the window        | delta-net       | 2     |                     | 4     | 1-2   | 1-1 1001-1008   | 1-1 2001-2008             |
      | delta-net, a unified cache, limit 4, 300, new end, one less               | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | delta-net, a unified cache, limit 4, 300, long branch, halfway            | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | delta-net, a unified cache, limit 4, 300, halfway, one more               | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | attention-sinks, one slot, limit 4, 300, new end, one more                | attention-sinks | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | attention-sinks, one slot, limit 4, 40, halfway, again                    | attention-sinks | 1     |                     | 4     | 1-40  | 1-20 1001-1010  | 1-20 1001-1010            |
      | attention-sinks, one slot, limit 1, 300, one more, halfway                | attention-sinks | 1     |                     | 1     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | attention-sinks, no host cache, limit 4, 300, halfway, past the window    | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | attention-sinks, no host cache, limit 4, 40, long branch, one less        | attention-sinks | 1     | --cache-ram 0       | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | attention-sinks, one checkpoint, limit 4, 300, one more, new end          | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | attention-sinks, two slots, limit 4, 300, one less, long branch           | attention-sinks | 2     |                     | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | attention-sinks, a unified cache, limit 4, 300, one more, back            | attention-sinks | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | attention-sinks, a unified cache, limit 1, 300, past the window, one less | attention-sinks | 2     | -kvu                | 1     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | Q4_0, one slot, limit 4, 300, new end, again                              | Q4_0            | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | Q4_0, one slot, limit 1, 300, two tokens, back                            | Q4_0            | 1     |                     | 1     | 1-300 | 1-2             | 1-300 2001-2002           |
      | Q4_0, no host cache, limit 4, 300, long branch, long branch               | Q4_0            | 1     | --cache-ram 0       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | Q4_0, no host cache, limit 4, 40, again, one more                         | Q4_0            | 1     | --cache-ram 0       | 4     | 1-40  | 1-40            | 1-40 2001-2001            |
      | Q4_0, one checkpoint, limit 4, 300, past the window, again                | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | Q4_0, one checkpoint, limit 4, 40, two tokens, past the window            | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-2             | 1-1 2001-2008             |
      | Q4_0, one checkpoint, limit 4, 2, new end, new end                        | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | Q4_0, two slots, limit 4, 2, halfway, halfway                             | Q4_0            | 2     |                     | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | Q4_0, two slots, limit 1, 2, one less, one less                           | Q4_0            | 2     |                     | 1     | 1-2   | 1-1             | 1-1                       |
      | Q4_0, a unified cache, limit 4, 300, new end, two tokens                  | Q4_0            | 2     | -kvu                | 4     | 1-300 | 1-296 1001-1006 | 1-2                       |
      | Q4_0, a unified cache, limit 4, 40, one more, long branch                 | Q4_0            | 2     | -kvu                | 4     | 1-40  | 1-40 1001-1001  | 1-25 2001-2500            |

  Scenario Outline: With an erasure between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And it has {"id_slot": 0}
    When the requests are sent one after another
    And slot 0 is erased
    Given a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                              | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, new end, long branch               | small           | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | small, a unified cache, limit 4, 300, one more, halfway           | small           | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | sliding-window, one checkpoint, limit 1, 40, new end, again       | sliding-window  | 1     | --ctx-checkpoints 1 | 1     | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | recurrent, one checkpoint, limit 4, 300, again, one less          | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-299                     |
      | recurrent, two slots, limit 4, 300, long branch, halfway          | recurrent       | 2     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | recurrent, a unified cache, limit 4, 300, two tokens, two tokens  | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-2             | 1-2                       |
      | hybrid, no host cache, limit 1, 300, past the window, back        | hybrid          | 1     | --cache-ram 0       | 1     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 300, halfway, one more              | delta-net       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | delta-net, no host cache, limit 4, 2, one more, past the window   | delta-net       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2 1001-1001   | 1-1 2001-2008             |
      | attention-sinks, one slot, limit 4, 40, one less, past the window | attention-sinks | 1     |                     | 4     | 1-40  | 1-39            | 1-5 2001-2008             |
      | Q4_0, one slot, limit 4, 300, new end, new end                    | Q4_0            | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |

    @exhaustive
    Examples:
      | case                                                                     | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, again, past the window                    | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | small, one slot, limit 4, 300, one more, again                           | small           | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | small, one slot, limit 4, 300, one less, two tokens                      | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-2                       |
      | small, one slot, limit 4, 300, halfway, again                            | small           | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | small, one slot, limit 4, 300, halfway, one less                         | small           | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | small, one slot, limit 4, 40, long branch, halfway                       | small           | 1     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1238 2001-2010  |
      | small, no host cache, limit 4, 300, one less, halfway                    | small           | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | small, no host cache, limit 4, 40, again, new end                        | small           | 1     | --cache-ram 0       | 4     | 1-40  | 1-40            | 1-36 2001-2006            |
      | small, no host cache, limit 1, 300, halfway, again                       | small           | 1     | --cache-ram 0       | 1     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | small, one checkpoint, limit 4, 300, two tokens, halfway                 | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | small, one checkpoint, limit 1, 40, one more, back                       | small           | 1     | --ctx-checkpoints 1 | 1     | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | small, two slots, limit 1, 40, past the window, new end                  | small           | 2     |                     | 1     | 1-40  | 1-6 1001-1008   | 1-6 1001-1004 2001-2006   |
      | small, two slots, limit 1, 2, halfway, one more                          | small           | 2     |                     | 1     | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | small, a unified cache, limit 4, 300, one more, two tokens               | small           | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-2                       |
      | sliding-window, one slot, limit 4, 300, one more, one less               | sliding-window  | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | sliding-window, one slot, limit 4, 300, one less, one less               | sliding-window  | 1     |                     | 4     | 1-300 | 1-299           | 1-298                     |
      | sliding-window, one slot, limit 4, 300, one less, past the window        | sliding-window  | 1     |                     | 4     | 1-300 | 1-299           | 1-265 2001-2008           |
      | sliding-window, one slot, limit 4, 300, halfway, back                    | sliding-window  | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | sliding-window, one slot, limit 4, 300, two tokens, two tokens           | sliding-window  | 1     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | sliding-window, one slot, limit 4, 40, past the window, back             | sliding-window  | 1     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | sliding-window, no host cache, limit 4, 300, new end, again              | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | sliding-window, no host cache, limit 4, 300, new end, new end            | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | sliding-window, no host cache, limit 4, 300, two tokens, one more        | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | sliding-window, one checkpoint, limit 4, 2, long branch, long branch     | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1500   | 1-1 1001-1300 2001-2500   |
      | sliding-window, one checkpoint, limit 1, 2, long branch, past the window | sliding-window  | 1     | --ctx-checkpoints 1 | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | sliding-window, two slots, limit 1, 2, again, halfway                    | sliding-window  | 2     |                     | 1     | 1-2   | 1-2             | 1-1 2001-2010             |
      | sliding-window, a unified cache, limit 4, 300, again, one less           | sliding-window  | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-299                     |
      | recurrent, one slot, limit 4, 300, again, halfway                        | recurrent       | 1     |                     | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | recurrent, one slot, limit 4, 300, one less, new end                     | recurrent       | 1     |                     | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | recurrent, one slot, limit 4, 300, new end, back                         | recurrent       | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | recurrent, one slot, limit 4, 300, past the window, past the window      | recurrent       | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | recurrent, one slot, limit 4, 300, long branch, one more                 | recurrent       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | recurrent, one slot, limit 4, 2, halfway, two tokens                     | recurrent       | 1     |                     | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | recurrent, no host cache, limit 4, 300, again, again                     | recurrent       | 1     | --cache-ram 0       | 4     | 1-300 | 1-300           | 1-300                     |
      | recurrent, no host cache, limit 4, 40, new end, one less                 | recurrent       | 1     | --cache-ram 0       | 4     | 1-40  | 1-36 1001-1006  | 1-36 1001-1005            |
      | recurrent, one checkpoint, limit 4, 2, halfway, new end                  | recurrent       | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | recurrent, two slots, limit 4, 40, two tokens, again                     | recurrent       | 2     |                     | 4     | 1-40  | 1-2             | 1-2                       |
      | recurrent, a unified cache, limit 4, 300, one more, one more             | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | recurrent, a unified cache, limit 1, 300, halfway, long branch           | recurrent       | 2     | -kvu                | 1     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | hybrid, one slot, limit 4, 300, one more, new end                        | hybrid          | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-297 2001-2006           |
      | hybrid, one slot, limit 4, 300, halfway, halfway                         | hybrid          | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | hybrid, one slot, limit 4, 40, past the window, one less                 | hybrid          | 1     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | hybrid, no host cache, limit 4, 40, two tokens, long branch              | hybrid          | 1     | --cache-ram 0       | 4     | 1-40  | 1-2             | 1-1 2001-2500             |
      | hybrid, one checkpoint, limit 4, 300, past the window, two tokens        | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-2                       |
      | hybrid, one checkpoint, limit 4, 2, again, one more                      | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-2 2001-2001             |
      | hybrid, one checkpoint, limit 4, 2, one less, again                      | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-1             | 1-1                       |
      | hybrid, two slots, limit 4, 300, again, back                             | hybrid          | 2     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | hybrid, two slots, limit 4, 300, one more, long branch                   | hybrid          | 2     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | hybrid, two slots, limit 4, 40, long branch, one less                    | hybrid          | 2     |                     | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1499            |
      | hybrid, a unified cache, limit 4, 300, halfway, past the window          | hybrid          | 2     | -kvu                | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | hybrid, a unified cache, limit 1, 2, new end, halfway                    | hybrid          | 2     | -kvu                | 1     | 1-2   | 1-1 1001-1006   | 1-1 1001-1003 2001-2010   |
      | delta-net, one slot, limit 4, 300, again, long branch                    | delta-net       | 1     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | delta-net, one slot, limit 4, 300, one more, long branch                 | delta-net       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | delta-net, one slot, limit 4, 300, one more, halfway                     | delta-net       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | delta-net, one slot, limit 4, 300, long branch, back                     | delta-net       | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 2, past the window, again                  | delta-net       | 1     |                     | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | delta-net, no host cache, limit 1, 40, one more, past the window         | delta-net       | 1     | --cache-ram 0       | 1     | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | delta-net, no host cache, limit 1, 2, halfway, one less                  | delta-net       | 1     | --cache-ram 0       | 1     | 1-2   | 1-1 1001-1010   | 1-1 1001-1009             |
      | delta-net, one checkpoint, limit 4, 300, new end, one more               | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | delta-net, one checkpoint, limit 4, 2, two tokens, long branch           | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-1 2001-2500             |
      | delta-net, one checkpoint, limit 1, 300, two tokens, one less            | delta-net       | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-2             | 1-1                       |
      | delta-net, two slots, limit 4, 300, two tokens, past the window          | delta-net       | 2     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2008             |
      | delta-net, two slots, limit 4, 2, new end, two tokens                    | delta-net       | 2     |                     | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | delta-net, a unified cache, limit 4, 300, one less, long branch          | delta-net       | 2     | -kvu                | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | delta-net, a unified cache, limit 4, 40, two tokens, new end             | delta-net       | 2     | -kvu                | 4     | 1-40  | 1-2             | 1-1 2001-2006             |
      | attention-sinks, one slot, limit 4, 300, long branch, new end            | attention-sinks | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | attention-sinks, one slot, limit 1, 300, one less, one more              | attention-sinks | 1     |                     | 1     | 1-300 | 1-299           | 1-299 2001-2001           |
      | attention-sinks, no host cache, limit 4, 300, past the window, halfway   | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | attention-sinks, no host cache, limit 1, 300, again, past the window     | attention-sinks | 1     | --cache-ram 0       | 1     | 1-300 | 1-300           | 1-266 2001-2008           |
      | attention-sinks, no host cache, limit 1, 300, one less, back             | attention-sinks | 1     | --cache-ram 0       | 1     | 1-300 | 1-299           | 1-300 2001-2002           |
      | attention-sinks, one checkpoint, limit 4, 300, one more, long branch     | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | attention-sinks, one checkpoint, limit 1, 300, new end, one less         | attention-sinks | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | attention-sinks, two slots, limit 4, 300, halfway, again                 | attention-sinks | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | attention-sinks, a unified cache, limit 4, 40, past the window, one more | attention-sinks | 2     | -kvu                | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1008 2001-2001   |
      | Q4_0, one slot, limit 4, 300, one less, halfway                          | Q4_0            | 1     |                     | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | Q4_0, one slot, limit 4, 300, past the window, long branch               | Q4_0            | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | Q4_0, one slot, limit 1, 40, again, two tokens                           | Q4_0            | 1     |                     | 1     | 1-40  | 1-40            | 1-2                       |
      | Q4_0, one slot, limit 1, 40, new end, past the window                    | Q4_0            | 1     |                     | 1     | 1-40  | 1-36 1001-1006  | 1-8 2001-2008             |
      | Q4_0, no host cache, limit 4, 300, past the window, past the window      | Q4_0            | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | Q4_0, no host cache, limit 4, 2, one more, new end                       | Q4_0            | 1     | --cache-ram 0       | 4     | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | Q4_0, no host cache, limit 4, 2, long branch, two tokens                 | Q4_0            | 1     | --cache-ram 0       | 4     | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | Q4_0, one checkpoint, limit 4, 300, again, past the window               | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | Q4_0, one checkpoint, limit 4, 2, two tokens, back                       | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-2 2001-2002             |
      | Q4_0, two slots, limit 4, 300, one less, one more                        | Q4_0            | 2     |                     | 4     | 1-300 | 1-299           | 1-299 2001-2001           |
      | Q4_0, two slots, limit 4, 40, one more, back                             | Q4_0            | 2     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-40 2001-2002            |
      | Q4_0, a unified cache, limit 4, 300, long branch, again                  | Q4_0            | 2     | -kvu                | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | Q4_0, a unified cache, limit 4, 300, two tokens, one less                | Q4_0            | 2     | -kvu                | 4     | 1-300 | 1-2             | 1-1                       |
      | Q4_0, a unified cache, limit 4, 40, halfway, back                        | Q4_0            | 2     | -kvu                | 4     | 1-40  | 1-20 1001-1010  | 1-40 2001-2002            |
      | Q4_0, a unified cache, limit 1, 40, one less, new end                    | Q4_0            | 2     | -kvu                | 1     | 1-40  | 1-39            | 1-35 2001-2006            |

  Scenario Outline: With a refusal between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And a prompt of the tokens "<second> 10001-15000"
    And it is a neighbour
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                            | model           | slots | flags               | limit | first | second          | third                   |
      | small, one slot, limit 4, 300, again, back                      | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2002         |
      | sliding-window, no host cache, limit 4, 300, halfway, halfway   | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010          |
      | sliding-window, two slots, limit 4, 300, again, again           | sliding-window  | 2     |                     | 4     | 1-300 | 1-300           | 1-300                   |
      | recurrent, one slot, limit 4, 300, two tokens, past the window  | recurrent       | 1     |                     | 4     | 1-300 | 1-2             | 1-1 2001-2008           |
      | recurrent, one slot, limit 4, 2, new end, back                  | recurrent       | 1     |                     | 4     | 1-2   | 1-1 1001-1006   | 1-2 2001-2002           |
      | hybrid, one checkpoint, limit 1, 2, one more, two tokens        | hybrid          | 1     | --ctx-checkpoints 1 | 1     | 1-2   | 1-2 1001-1001   | 1-2                     |
      | delta-net, one slot, limit 4, 300, one more, new end            | delta-net       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-297 2001-2006         |
      | delta-net, two slots, limit 4, 40, past the window, long branch | delta-net       | 2     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500 |
      | delta-net, a unified cache, limit 1, 2, long branch, one less   | delta-net       | 2     | -kvu                | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1499           |
      | attention-sinks, one slot, limit 1, 300, one more, again        | attention-sinks | 1     |                     | 1     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001         |
      | Q4_0, one slot, limit 4, 300, one less, one more                | Q4_0            | 1     |                     | 4     | 1-300 | 1-299           | 1-299 2001-2001         |
      | Q4_0, a unified cache, limit 4, 300, one less, again            | Q4_0            | 2     | -kvu                | 4     | 1-300 | 1-299           | 1-299                   |

    @exhaustive
    Examples:
      | case                                                                             | model           | slots | flags               | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, again, one less                                   | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-299                     |
      | small, one slot, limit 4, 300, again, long branch                                | small           | 1     |                     | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | small, one slot, limit 4, 300, one more, past the window                         | small           | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | small, one slot, limit 4, 300, one less, again                                   | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-299                     |
      | small, one slot, limit 4, 300, one less, past the window                         | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-265 2001-2008           |
      | small, one slot, limit 4, 300, one less, halfway                                 | small           | 1     |                     | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | small, one slot, limit 4, 300, past the window, long branch                      | small           | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | small, one slot, limit 4, 300, two tokens, two tokens                            | small           | 1     |                     | 4     | 1-300 | 1-2             | 1-2                       |
      | small, one slot, limit 4, 2, again, back                                         | small           | 1     |                     | 4     | 1-2   | 1-2             | 1-2 2001-2002             |
      | small, one slot, limit 1, 40, two tokens, again                                  | small           | 1     |                     | 1     | 1-40  | 1-2             | 1-2                       |
      | small, no host cache, limit 4, 2, halfway, new end                               | small           | 1     | --cache-ram 0       | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1006 2001-2006   |
      | small, no host cache, limit 1, 300, one more, one less                           | small           | 1     | --cache-ram 0       | 1     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | small, no host cache, limit 1, 300, long branch, one more                        | small           | 1     | --cache-ram 0       | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | small, one checkpoint, limit 4, 300, long branch, two tokens                     | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-2                       |
      | small, one checkpoint, limit 4, 300, two tokens, new end                         | small           | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-2             | 1-1 2001-2006             |
      | small, two slots, limit 4, 300, new end, back                                    | small           | 2     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | small, a unified cache, limit 4, 300, again, again                               | small           | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-300                     |
      | small, a unified cache, limit 4, 40, halfway, halfway                            | small           | 2     | -kvu                | 4     | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | small, a unified cache, limit 1, 2, one more, long branch                        | small           | 2     | -kvu                | 1     | 1-2   | 1-2 1001-1001   | 1-2 2001-2500             |
      | sliding-window, one slot, limit 4, 300, again, halfway                           | sliding-window  | 1     |                     | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | sliding-window, one slot, limit 4, 300, long branch, back                        | sliding-window  | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | sliding-window, one slot, limit 1, 2, new end, two tokens                        | sliding-window  | 1     |                     | 1     | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | sliding-window, no host cache, limit 4, 300, one less, new end                   | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | sliding-window, no host cache, limit 4, 300, past the window, one less           | sliding-window  | 1     | --cache-ram 0       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | sliding-window, no host cache, limit 1, 2, long branch, past the window          | sliding-window  | 1     | --cache-ram 0       | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1466 2001-2008   |
      | sliding-window, one checkpoint, limit 4, 40, one more, again                     | sliding-window  | 1     | --ctx-checkpoints 1 | 4     | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | sliding-window, two slots, limit 4, 300, past the window, long branch            | sliding-window  | 2     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | sliding-window, two slots, limit 4, 40, halfway, one more                        | sliding-window  | 2     |                     | 4     | 1-40  | 1-20 1001-1010  | 1-20 1001-1010 2001-2001  |
      | sliding-window, a unified cache, limit 4, 40, two tokens, past the window        | sliding-window  | 2     | -kvu                | 4     | 1-40  | 1-2             | 1-1 2001-2008             |
      | recurrent, one slot, limit 4, 300, one more, past the window                     | recurrent       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | recurrent, one slot, limit 4, 300, one more, back                                | recurrent       | 1     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | recurrent, one slot, limit 1, 40, long branch, one more                          | recurrent       | 1     |                     | 1     | 1-40  | 1-24 1001-1500  | 1-24 1001-1500 2001-2001  |
      | recurrent, no host cache, limit 4, 300, one less, two tokens                     | recurrent       | 1     | --cache-ram 0       | 4     | 1-300 | 1-299           | 1-2                       |
      | recurrent, no host cache, limit 1, 2, halfway, halfway                           | recurrent       | 1     | --cache-ram 0       | 1     | 1-2   | 1-1 1001-1010   | 1-1 1001-1005 2001-2010   |
      | recurrent, one checkpoint, limit 1, 300, two tokens, long branch                 | recurrent       | 1     | --ctx-checkpoints 1 | 1     | 1-300 | 1-2             | 1-1 2001-2500             |
      | recurrent, two slots, limit 4, 300, past the window, new end                     | recurrent       | 2     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | recurrent, two slots, limit 4, 300, two tokens, one more                         | recurrent       | 2     |                     | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | recurrent, two slots, limit 4, 2, new end, again                                 | recurrent       | 2     |                     | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | recurrent, a unified cache, limit 4, 300, again, one less                        | recurrent       | 2     | -kvu                | 4     | 1-300 | 1-300           | 1-299                     |
      | hybrid, one slot, limit 4, 300, new end, one less                                | hybrid          | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | hybrid, one slot, limit 4, 300, new end, halfway                                 | hybrid          | 1     |                     | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | hybrid, one slot, limit 4, 2, past the window, one more                          | hybrid          | 1     |                     | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | hybrid, no host cache, limit 4, 40, one more, two tokens                         | hybrid          | 1     | --cache-ram 0       | 4     | 1-40  | 1-40 1001-1001  | 1-2                       |
      | hybrid, no host cache, limit 4, 2, again, two tokens                             | hybrid          | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-2                       |
      | hybrid, no host cache, limit 1, 300, new end, past the window                    | hybrid          | 1     | --cache-ram 0       | 1     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | hybrid, one checkpoint, limit 4, 300, halfway, back                              | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | hybrid, one checkpoint, limit 4, 2, two tokens, one less                         | hybrid          | 1     | --ctx-checkpoints 1 | 4     | 1-2   | 1-2             | 1-1                       |
      | hybrid, two slots, limit 4, 300, one more, one less                              | hybrid          | 2     |                     | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | hybrid, two slots, limit 4, 300, long branch, new end                            | hybrid          | 2     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | hybrid, two slots, limit 4, 300, long branch, long branch                        | hybrid          | 2     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | hybrid, two slots, limit 4, 300, long branch, halfway                            | hybrid          | 2     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | hybrid, two slots, limit 4, 300, halfway, past the window                        | hybrid          | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | hybrid, two slots, limit 4, 40, past the window, again                           | hybrid          | 2     |                     | 4     | 1-40  | 1-6 1001-1008   | 1-6 1001-1008             |
      | hybrid, a unified cache, limit 4, 300, one more, one more                        | hybrid          | 2     | -kvu                | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | delta-net, one slot, limit 4, 300, again, one more                               | delta-net       | 1     |                     | 4     | 1-300 | 1-300           | 1-300 2001-2001           |
      | delta-net, one slot, limit 4, 300, again, past the window                        | delta-net       | 1     |                     | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | delta-net, one slot, limit 4, 300, past the window, two tokens                   | delta-net       | 1     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-2                       |
      | delta-net, one slot, limit 4, 300, halfway, new end                              | delta-net       | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | delta-net, one slot, limit 4, 300, two tokens, back                              | delta-net       | 1     |                     | 4     | 1-300 | 1-2             | 1-300 2001-2002           |
      | delta-net, one slot, limit 4, 40, one more, new end                              | delta-net       | 1     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | delta-net, one slot, limit 4, 40, one less, one less                             | delta-net       | 1     |                     | 4     | 1-40  | 1-39            | 1-38                      |
      | delta-net, one slot, limit 4, 2, past the window, halfway                        | delta-net       | 1     |                     | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2010   |
      | delta-net, no host cache, limit 4, 2, two tokens, again                          | delta-net       | 1     | --cache-ram 0       | 4     | 1-2   | 1-2             | 1-2                       |
      | delta-net, one checkpoint, limit 4, 300, long branch, new end                    | delta-net       | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | delta-net, two slots, limit 4, 300, past the window, one less                    | delta-net       | 2     |                     | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | delta-net, two slots, limit 1, 40, new end, long branch                          | delta-net       | 2     |                     | 1     | 1-40  | 1-36 1001-1006  | 1-25 2001-2500            |
      | attention-sinks, one slot, limit 4, 300, long branch, again                      | attention-sinks | 1     |                     | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | attention-sinks, one slot, limit 4, 300, halfway, halfway                        | attention-sinks | 1     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | attention-sinks, one slot, limit 1, 300, halfway, long branch                    | attention-sinks | 1     |                     | 1     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | attention-sinks, no host cache, limit 4, 300, one more, long branch              | attention-sinks | 1     | --cache-ram 0       | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | attention-sinks, one checkpoint, limit 4, 300, new end, past the window          | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | attention-sinks, one checkpoint, limit 4, 300, past the window, one more         | attention-sinks | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | attention-sinks, one checkpoint, limit 1, 40, again, back                        | attention-sinks | 1     | --ctx-checkpoints 1 | 1     | 1-40  | 1-40            | 1-40 2001-2002            |
      | attention-sinks, two slots, limit 4, 300, halfway, one less                      | attention-sinks | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | attention-sinks, two slots, limit 4, 40, one more, past the window               | attention-sinks | 2     |                     | 4     | 1-40  | 1-40 1001-1001  | 1-7 2001-2008             |
      | attention-sinks, a unified cache, limit 4, 40, one less, back                    | attention-sinks | 2     | -kvu                | 4     | 1-40  | 1-39            | 1-40 2001-2002            |
      | attention-sinks, a unified cache, limit 1, 300, past the window, past the window | attention-sinks | 2     | -kvu                | 1     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | attention-sinks, a unified cache, limit 1, 40, new end, new end                  | attention-sinks | 2     | -kvu                | 1     | 1-40  | 1-36 1001-1006  | 1-36 1001-1002 2001-2006  |
      | Q4_0, one slot, limit 1, 2, one less, long branch                                | Q4_0            | 1     |                     | 1     | 1-2   | 1-1             | 1-1 2001-2500             |
      | Q4_0, no host cache, limit 4, 300, two tokens, halfway                           | Q4_0            | 1     | --cache-ram 0       | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | Q4_0, no host cache, limit 4, 40, new end, one more                              | Q4_0            | 1     | --cache-ram 0       | 4     | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | Q4_0, no host cache, limit 4, 40, past the window, back                          | Q4_0            | 1     | --cache-ram 0       | 4     | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | Q4_0, one checkpoint, limit 4, 300, one more, halfway                            | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | Q4_0, one checkpoint, limit 4, 300, long branch, one less                        | Q4_0            | 1     | --ctx-checkpoints 1 | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | Q4_0, one checkpoint, limit 1, 2, one less, one more                             | Q4_0            | 1     | --ctx-checkpoints 1 | 1     | 1-2   | 1-1             | 1-1 2001-2001             |
      | Q4_0, two slots, limit 4, 300, halfway, again                                    | Q4_0            | 2     |                     | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | Q4_0, two slots, limit 4, 40, again, new end                                     | Q4_0            | 2     |                     | 4     | 1-40  | 1-40            | 1-36 2001-2006            |
      | Q4_0, a unified cache, limit 1, 2, again, past the window                        | Q4_0            | 2     | -kvu                | 1     | 1-2   | 1-2             | 1-1 2001-2008             |

  Scenario Outline: With a cancellation between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And 32768 KV cache size
    And the server flags "--override-kv <architecture>.context_length=int:16384"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And a prompt of the tokens "<second> 9001-9003"
    And it has {"n_predict": 14384, "ignore_eos": true}
    And it is cancelled after 2 tokens
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And a neighbour was cancelled

    Examples:
      | case                                                                      | model           | slots | flags               | architecture | limit | first | second          | third                     |
      | small, one slot, limit 4, 2, past the window, again                       | small           | 1     |                     | llama        | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | small, no host cache, limit 1, 40, one less, past the window              | small           | 1     | --cache-ram 0       | llama        | 1     | 1-40  | 1-39            | 1-5 2001-2008             |
      | sliding-window, a unified cache, limit 4, 300, one more, back             | sliding-window  | 2     | -kvu                | gemma3       | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | recurrent, a unified cache, limit 4, 300, halfway, new end                | recurrent       | 2     | -kvu                | mamba        | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | hybrid, two slots, limit 4, 40, two tokens, one less                      | hybrid          | 2     |                     | jamba        | 4     | 1-40  | 1-2             | 1-1                       |
      | delta-net, one slot, limit 4, 300, new end, halfway                       | delta-net       | 1     |                     | qwen35       | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | attention-sinks, one checkpoint, limit 4, 300, again, long branch         | attention-sinks | 1     | --ctx-checkpoints 1 | gpt-oss      | 4     | 1-300 | 1-300           | 1-180 2001-2500           |
      | attention-sinks, a unified cache, limit 4, 300, past the window, one more | attention-sinks | 2     | -kvu                | gpt-oss      | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | Q4_0, one slot, limit 4, 300, again, two tokens                           | Q4_0            | 1     |                     | llama        | 4     | 1-300 | 1-300           | 1-2                       |
      | Q4_0, no host cache, limit 1, 40, long branch, long branch                | Q4_0            | 1     | --cache-ram 0       | llama        | 1     | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |

    @exhaustive
    Examples:
      | case                                                                   | model           | slots | flags               | architecture | limit | first | second          | third                     |
      | small, one slot, limit 4, 300, one more, past the window               | small           | 1     |                     | llama        | 4     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | small, one slot, limit 4, 300, past the window, one more               | small           | 1     |                     | llama        | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | small, one slot, limit 4, 300, past the window, past the window        | small           | 1     |                     | llama        | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | small, one slot, limit 4, 300, long branch, back                       | small           | 1     |                     | llama        | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | small, one slot, limit 4, 300, halfway, two tokens                     | small           | 1     |                     | llama        | 4     | 1-300 | 1-150 1001-1010 | 1-2                       |
      | small, one slot, limit 4, 300, two tokens, two tokens                  | small           | 1     |                     | llama        | 4     | 1-300 | 1-2             | 1-2                       |
      | small, one slot, limit 4, 2, one more, halfway                         | small           | 1     |                     | llama        | 4     | 1-2   | 1-2 1001-1001   | 1-2 2001-2010             |
      | small, one slot, limit 4, 2, new end, one less                         | small           | 1     |                     | llama        | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1005             |
      | small, no host cache, limit 1, 2, new end, two tokens                  | small           | 1     | --cache-ram 0       | llama        | 1     | 1-2   | 1-1 1001-1006   | 1-1 1001-1001             |
      | small, one checkpoint, limit 4, 300, again, new end                    | small           | 1     | --ctx-checkpoints 1 | llama        | 4     | 1-300 | 1-300           | 1-296 2001-2006           |
      | small, one checkpoint, limit 4, 300, past the window, back             | small           | 1     | --ctx-checkpoints 1 | llama        | 4     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | small, one checkpoint, limit 4, 2, halfway, past the window            | small           | 1     | --ctx-checkpoints 1 | llama        | 4     | 1-2   | 1-1 1001-1010   | 1-1 2001-2008             |
      | small, two slots, limit 4, 300, past the window, halfway               | small           | 2     |                     | llama        | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | small, two slots, limit 4, 2, one less, again                          | small           | 2     |                     | llama        | 4     | 1-2   | 1-1             | 1-1                       |
      | small, two slots, limit 1, 40, again, long branch                      | small           | 2     |                     | llama        | 1     | 1-40  | 1-40            | 1-24 2001-2500            |
      | small, a unified cache, limit 1, 40, two tokens, one more              | small           | 2     | -kvu                | llama        | 1     | 1-40  | 1-2             | 1-2 2001-2001             |
      | small, a unified cache, limit 1, 2, long branch, one less              | small           | 2     | -kvu                | llama        | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1499             |
      | sliding-window, one slot, limit 4, 300, one less, one more             | sliding-window  | 1     |                     | gemma3       | 4     | 1-300 | 1-299           | 1-299 2001-2001           |
      | sliding-window, no host cache, limit 4, 2, one less, past the window   | sliding-window  | 1     | --cache-ram 0       | gemma3       | 4     | 1-2   | 1-1             | 1-1 2001-2008             |
      | sliding-window, no host cache, limit 1, 2, past the window, again      | sliding-window  | 1     | --cache-ram 0       | gemma3       | 1     | 1-2   | 1-1 1001-1008   | 1-1 1001-1008             |
      | sliding-window, one checkpoint, limit 4, 300, one more, long branch    | sliding-window  | 1     | --ctx-checkpoints 1 | gemma3       | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | sliding-window, one checkpoint, limit 4, 300, two tokens, again        | sliding-window  | 1     | --ctx-checkpoints 1 | gemma3       | 4     | 1-300 | 1-2             | 1-2                       |
      | sliding-window, one checkpoint, limit 4, 2, past the window, one more  | sliding-window  | 1     | --ctx-checkpoints 1 | gemma3       | 4     | 1-2   | 1-1 1001-1008   | 1-1 1001-1008 2001-2001   |
      | sliding-window, one checkpoint, limit 4, 2, halfway, again             | sliding-window  | 1     | --ctx-checkpoints 1 | gemma3       | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1010             |
      | sliding-window, one checkpoint, limit 1, 300, long branch, halfway     | sliding-window  | 1     | --ctx-checkpoints 1 | gemma3       | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | sliding-window, two slots, limit 4, 40, two tokens, back               | sliding-window  | 2     |                     | gemma3       | 4     | 1-40  | 1-2             | 1-40 2001-2002            |
      | sliding-window, two slots, limit 4, 2, new end, new end                | sliding-window  | 2     |                     | gemma3       | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1002 2001-2006   |
      | sliding-window, a unified cache, limit 4, 300, halfway, one less       | sliding-window  | 2     | -kvu                | gemma3       | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | sliding-window, a unified cache, limit 4, 40, again, two tokens        | sliding-window  | 2     | -kvu                | gemma3       | 4     | 1-40  | 1-40            | 1-2                       |
      | sliding-window, a unified cache, limit 4, 2, one more, back            | sliding-window  | 2     | -kvu                | gemma3       | 4     | 1-2   | 1-2 1001-1001   | 1-2 2001-2002             |
      | recurrent, one slot, limit 4, 300, long branch, long branch            | recurrent       | 1     |                     | mamba        | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | recurrent, one slot, limit 4, 40, two tokens, one less                 | recurrent       | 1     |                     | mamba        | 4     | 1-40  | 1-2             | 1-1                       |
      | recurrent, one slot, limit 1, 300, past the window, two tokens         | recurrent       | 1     |                     | mamba        | 1     | 1-300 | 1-266 1001-1008 | 1-2                       |
      | recurrent, no host cache, limit 4, 300, long branch, past the window   | recurrent       | 1     | --cache-ram 0       | mamba        | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | recurrent, no host cache, limit 1, 40, one more, new end               | recurrent       | 1     | --cache-ram 0       | mamba        | 1     | 1-40  | 1-40 1001-1001  | 1-37 2001-2006            |
      | recurrent, one checkpoint, limit 4, 40, new end, again                 | recurrent       | 1     | --ctx-checkpoints 1 | mamba        | 4     | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | recurrent, one checkpoint, limit 1, 300, new end, halfway              | recurrent       | 1     | --ctx-checkpoints 1 | mamba        | 1     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | recurrent, one checkpoint, limit 1, 300, past the window, back         | recurrent       | 1     | --ctx-checkpoints 1 | mamba        | 1     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | recurrent, two slots, limit 4, 300, again, one more                    | recurrent       | 2     |                     | mamba        | 4     | 1-300 | 1-300           | 1-300 2001-2001           |
      | recurrent, two slots, limit 4, 40, halfway, one less                   | recurrent       | 2     |                     | mamba        | 4     | 1-40  | 1-20 1001-1010  | 1-20 1001-1009            |
      | recurrent, a unified cache, limit 4, 2, one less, back                 | recurrent       | 2     | -kvu                | mamba        | 4     | 1-2   | 1-1             | 1-2 2001-2002             |
      | recurrent, a unified cache, limit 1, 2, long branch, new end           | recurrent       | 2     | -kvu                | mamba        | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1496 2001-2006   |
      | hybrid, one slot, limit 4, 300, again, again                           | hybrid          | 1     |                     | jamba        | 4     | 1-300 | 1-300           | 1-300                     |
      | hybrid, one slot, limit 4, 300, one more, one less                     | hybrid          | 1     |                     | jamba        | 4     | 1-300 | 1-300 1001-1001 | 1-300                     |
      | hybrid, one slot, limit 4, 300, one less, long branch                  | hybrid          | 1     |                     | jamba        | 4     | 1-300 | 1-299           | 1-179 2001-2500           |
      | hybrid, one slot, limit 4, 2, two tokens, past the window              | hybrid          | 1     |                     | jamba        | 4     | 1-2   | 1-2             | 1-1 2001-2008             |
      | hybrid, no host cache, limit 4, 300, halfway, back                     | hybrid          | 1     | --cache-ram 0       | jamba        | 4     | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | hybrid, no host cache, limit 4, 40, one less, one less                 | hybrid          | 1     | --cache-ram 0       | jamba        | 4     | 1-40  | 1-39            | 1-38                      |
      | hybrid, no host cache, limit 1, 300, long branch, halfway              | hybrid          | 1     | --cache-ram 0       | jamba        | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | hybrid, one checkpoint, limit 4, 40, new end, one more                 | hybrid          | 1     | --ctx-checkpoints 1 | jamba        | 4     | 1-40  | 1-36 1001-1006  | 1-36 1001-1006 2001-2001  |
      | hybrid, one checkpoint, limit 4, 2, long branch, two tokens            | hybrid          | 1     | --ctx-checkpoints 1 | jamba        | 4     | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | hybrid, two slots, limit 4, 300, one less, halfway                     | hybrid          | 2     |                     | jamba        | 4     | 1-300 | 1-299           | 1-150 2001-2010           |
      | hybrid, a unified cache, limit 4, 300, new end, long branch            | hybrid          | 2     | -kvu                | jamba        | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | hybrid, a unified cache, limit 4, 300, past the window, one less       | hybrid          | 2     | -kvu                | jamba        | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | hybrid, a unified cache, limit 4, 300, halfway, again                  | hybrid          | 2     | -kvu                | jamba        | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | hybrid, a unified cache, limit 4, 300, two tokens, new end             | hybrid          | 2     | -kvu                | jamba        | 4     | 1-300 | 1-2             | 1-1 2001-2006             |
      | delta-net, one slot, limit 4, 300, one less, two tokens                | delta-net       | 1     |                     | qwen35       | 4     | 1-300 | 1-299           | 1-2                       |
      | delta-net, one slot, limit 4, 300, new end, past the window            | delta-net       | 1     |                     | qwen35       | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | delta-net, one slot, limit 4, 300, halfway, again                      | delta-net       | 1     |                     | qwen35       | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | delta-net, one slot, limit 4, 300, halfway, long branch                | delta-net       | 1     |                     | qwen35       | 4     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | delta-net, no host cache, limit 4, 300, again, back                    | delta-net       | 1     | --cache-ram 0       | qwen35       | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | delta-net, no host cache, limit 4, 300, past the window, long branch   | delta-net       | 1     | --cache-ram 0       | qwen35       | 4     | 1-300 | 1-266 1001-1008 | 1-164 2001-2500           |
      | delta-net, no host cache, limit 4, 300, long branch, one more          | delta-net       | 1     | --cache-ram 0       | qwen35       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | delta-net, no host cache, limit 4, 300, two tokens, halfway            | delta-net       | 1     | --cache-ram 0       | qwen35       | 4     | 1-300 | 1-2             | 1-1 2001-2010             |
      | delta-net, one checkpoint, limit 4, 300, one more, one more            | delta-net       | 1     | --ctx-checkpoints 1 | qwen35       | 4     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | delta-net, one checkpoint, limit 4, 300, one less, new end             | delta-net       | 1     | --ctx-checkpoints 1 | qwen35       | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | delta-net, two slots, limit 1, 40, halfway, halfway                    | delta-net       | 2     |                     | qwen35       | 1     | 1-40  | 1-20 1001-1010  | 1-15 2001-2010            |
      | delta-net, a unified cache, limit 4, 2, again, one less                | delta-net       | 2     | -kvu                | qwen35       | 4     | 1-2   | 1-2             | 1-1                       |
      | attention-sinks, one slot, limit 4, 300, new end, back                 | attention-sinks | 1     |                     | gpt-oss      | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | attention-sinks, one slot, limit 4, 300, past the window, new end      | attention-sinks | 1     |                     | gpt-oss      | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | attention-sinks, one slot, limit 1, 300, one less, halfway             | attention-sinks | 1     |                     | gpt-oss      | 1     | 1-300 | 1-299           | 1-150 2001-2010           |
      | attention-sinks, no host cache, limit 1, 300, long branch, long branch | attention-sinks | 1     | --cache-ram 0       | gpt-oss      | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1228 2001-2500 |
      | attention-sinks, one checkpoint, limit 4, 300, one less, one less      | attention-sinks | 1     | --ctx-checkpoints 1 | gpt-oss      | 4     | 1-300 | 1-299           | 1-298                     |
      | attention-sinks, one checkpoint, limit 4, 300, halfway, one more       | attention-sinks | 1     | --ctx-checkpoints 1 | gpt-oss      | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010 2001-2001 |
      | attention-sinks, two slots, limit 4, 300, past the window, back        | attention-sinks | 2     |                     | gpt-oss      | 4     | 1-300 | 1-266 1001-1008 | 1-300 2001-2002           |
      | attention-sinks, two slots, limit 1, 40, again, past the window        | attention-sinks | 2     |                     | gpt-oss      | 1     | 1-40  | 1-40            | 1-6 2001-2008             |
      | attention-sinks, a unified cache, limit 1, 300, one more, again        | attention-sinks | 2     | -kvu                | gpt-oss      | 1     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001           |
      | Q4_0, one slot, limit 4, 300, again, halfway                           | Q4_0            | 1     |                     | llama        | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | Q4_0, one slot, limit 4, 300, one less, again                          | Q4_0            | 1     |                     | llama        | 4     | 1-300 | 1-299           | 1-299                     |
      | Q4_0, one slot, limit 4, 300, new end, back                            | Q4_0            | 1     |                     | llama        | 4     | 1-300 | 1-296 1001-1006 | 1-300 2001-2002           |
      | Q4_0, one slot, limit 1, 300, halfway, new end                         | Q4_0            | 1     |                     | llama        | 1     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | Q4_0, one slot, limit 1, 40, past the window, long branch              | Q4_0            | 1     |                     | llama        | 1     | 1-40  | 1-6 1001-1008   | 1-6 1001-1002 2001-2500   |
      | Q4_0, no host cache, limit 1, 40, long branch, again                   | Q4_0            | 1     | --cache-ram 0       | llama        | 1     | 1-40  | 1-24 1001-1500  | 1-24 1001-1500            |
      | Q4_0, one checkpoint, limit 4, 300, halfway, one less                  | Q4_0            | 1     | --ctx-checkpoints 1 | llama        | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | Q4_0, one checkpoint, limit 4, 2, two tokens, long branch              | Q4_0            | 1     | --ctx-checkpoints 1 | llama        | 4     | 1-2   | 1-2             | 1-1 2001-2500             |
      | Q4_0, two slots, limit 4, 300, long branch, one more                   | Q4_0            | 2     |                     | llama        | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | Q4_0, two slots, limit 1, 2, one more, two tokens                      | Q4_0            | 2     |                     | llama        | 1     | 1-2   | 1-2 1001-1001   | 1-2                       |
      | Q4_0, a unified cache, limit 4, 300, new end, past the window          | Q4_0            | 2     | -kvu                | llama        | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | Q4_0, a unified cache, limit 4, 2, two tokens, halfway                 | Q4_0            | 2     | -kvu                | llama        | 4     | 1-2   | 1-2             | 1-1 2001-2010             |

  Scenario Outline: With two choices between
    Given <slots> slots
    And the server flags "<flags>"
    And the generated model "<model>"
    And a prompt of the tokens "<first>"
    And it has {"n_predict": <limit>}
    And it only prepares the server
    And a prompt of the tokens "<second>"
    And it has {"n_predict": <limit>}
    And it has {"n_cmpl": 2}
    And the server supports it
    And a prompt of the tokens "<third>"
    When the requests are sent one after another
    Then each answer is the same as alone, drift aside
    And the cache was in use
    And no answer depends on the other requests, where decoys can be used

    Examples:
      | case                                                               | model           | slots | flags | limit | first | second          | third                     |
      | small, two slots, limit 4, 300, again, back                        | small           | 2     |       | 4     | 1-300 | 1-300           | 1-300 2001-2002           |
      | small, two slots, limit 1, 300, again, past the window             | small           | 2     |       | 1     | 1-300 | 1-300           | 1-266 2001-2008           |
      | small, a unified cache, limit 1, 300, two tokens, long branch      | small           | 2     | -kvu  | 1     | 1-300 | 1-2             | 1-1 2001-2500             |
      | sliding-window, two slots, limit 4, 40, again, again               | sliding-window  | 2     |       | 4     | 1-40  | 1-40            | 1-40                      |
      | recurrent, two slots, limit 1, 40, one more, one more              | recurrent       | 2     |       | 1     | 1-40  | 1-40 1001-1001  | 1-40 1001-1001 2001-2001  |
      | hybrid, two slots, limit 4, 2, one less, one less                  | hybrid          | 2     |       | 4     | 1-2   | 1-1             | 1-1                       |
      | delta-net, two slots, limit 4, 300, new end, again                 | delta-net       | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006           |
      | delta-net, two slots, limit 4, 2, halfway, two tokens              | delta-net       | 2     |       | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1001             |
      | attention-sinks, two slots, limit 1, 300, past the window, halfway | attention-sinks | 2     |       | 1     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | Q4_0, two slots, limit 1, 300, long branch, new end                | Q4_0            | 2     |       | 1     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |

    @exhaustive
    Examples:
      | case                                                                    | model           | slots | flags | limit | first | second          | third                     |
      | small, two slots, limit 4, 300, one less, again                         | small           | 2     |       | 4     | 1-300 | 1-299           | 1-299                     |
      | small, two slots, limit 4, 300, one less, one less                      | small           | 2     |       | 4     | 1-300 | 1-299           | 1-298                     |
      | small, two slots, limit 4, 300, one less, two tokens                    | small           | 2     |       | 4     | 1-300 | 1-299           | 1-2                       |
      | small, two slots, limit 4, 300, new end, one more                       | small           | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1006 2001-2001 |
      | small, two slots, limit 4, 300, new end, one less                       | small           | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1005           |
      | small, two slots, limit 4, 300, new end, new end                        | small           | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-296 1001-1002 2001-2006 |
      | small, two slots, limit 4, 300, new end, long branch                    | small           | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-181 2001-2500           |
      | small, two slots, limit 4, 300, past the window, past the window        | small           | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-240 2001-2008           |
      | small, two slots, limit 4, 300, past the window, two tokens             | small           | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-2                       |
      | small, two slots, limit 4, 300, long branch, new end                    | small           | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1496 2001-2006 |
      | small, two slots, limit 4, 300, long branch, halfway                    | small           | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1160 2001-2010 |
      | small, two slots, limit 4, 300, long branch, back                       | small           | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | small, two slots, limit 4, 300, halfway, again                          | small           | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1010           |
      | small, two slots, limit 4, 300, halfway, one less                       | small           | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1009           |
      | small, two slots, limit 4, 300, halfway, long branch                    | small           | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-96 2001-2500            |
      | small, two slots, limit 4, 300, two tokens, one more                    | small           | 2     |       | 4     | 1-300 | 1-2             | 1-2 2001-2001             |
      | small, two slots, limit 4, 300, two tokens, one less                    | small           | 2     |       | 4     | 1-300 | 1-2             | 1-1                       |
      | small, two slots, limit 4, 300, two tokens, two tokens                  | small           | 2     |       | 4     | 1-300 | 1-2             | 1-2                       |
      | small, two slots, limit 4, 2, one more, one more                        | small           | 2     |       | 4     | 1-2   | 1-2 1001-1001   | 1-2 1001-1001 2001-2001   |
      | small, two slots, limit 4, 2, new end, back                             | small           | 2     |       | 4     | 1-2   | 1-1 1001-1006   | 1-2 2001-2002             |
      | small, two slots, limit 1, 300, two tokens, halfway                     | small           | 2     |       | 1     | 1-300 | 1-2             | 1-1 2001-2010             |
      | small, two slots, limit 1, 40, again, again                             | small           | 2     |       | 1     | 1-40  | 1-40            | 1-40                      |
      | small, a unified cache, limit 4, 300, one less, new end                 | small           | 2     | -kvu  | 4     | 1-300 | 1-299           | 1-295 2001-2006           |
      | small, a unified cache, limit 4, 300, halfway, two tokens               | small           | 2     | -kvu  | 4     | 1-300 | 1-150 1001-1010 | 1-2                       |
      | sliding-window, two slots, limit 4, 300, again, one less                | sliding-window  | 2     |       | 4     | 1-300 | 1-300           | 1-299                     |
      | sliding-window, two slots, limit 4, 300, new end, past the window       | sliding-window  | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-268 2001-2008           |
      | sliding-window, two slots, limit 4, 300, past the window, again         | sliding-window  | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008           |
      | sliding-window, two slots, limit 4, 300, past the window, halfway       | sliding-window  | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-137 2001-2010           |
      | sliding-window, two slots, limit 4, 300, halfway, halfway               | sliding-window  | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-80 2001-2010            |
      | sliding-window, two slots, limit 4, 2, again, back                      | sliding-window  | 2     |       | 4     | 1-2   | 1-2             | 1-2 2001-2002             |
      | sliding-window, two slots, limit 1, 300, one more, one more             | sliding-window  | 2     |       | 1     | 1-300 | 1-300 1001-1001 | 1-300 1001-1001 2001-2001 |
      | sliding-window, two slots, limit 1, 40, halfway, new end                | sliding-window  | 2     |       | 1     | 1-40  | 1-20 1001-1010  | 1-20 1001-1006 2001-2006  |
      | sliding-window, two slots, limit 1, 2, long branch, two tokens          | sliding-window  | 2     |       | 1     | 1-2   | 1-1 1001-1500   | 1-1 1001-1001             |
      | sliding-window, a unified cache, limit 4, 300, two tokens, long branch  | sliding-window  | 2     | -kvu  | 4     | 1-300 | 1-2             | 1-1 2001-2500             |
      | sliding-window, a unified cache, limit 4, 40, one less, halfway         | sliding-window  | 2     | -kvu  | 4     | 1-40  | 1-39            | 1-20 2001-2010            |
      | recurrent, two slots, limit 4, 300, one more, two tokens                | recurrent       | 2     |       | 4     | 1-300 | 1-300 1001-1001 | 1-2                       |
      | recurrent, two slots, limit 4, 300, one more, back                      | recurrent       | 2     |       | 4     | 1-300 | 1-300 1001-1001 | 1-300 2001-2002           |
      | recurrent, two slots, limit 4, 300, long branch, one less               | recurrent       | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | recurrent, two slots, limit 4, 40, again, long branch                   | recurrent       | 2     |       | 4     | 1-40  | 1-40            | 1-24 2001-2500            |
      | recurrent, two slots, limit 4, 2, one more, new end                     | recurrent       | 2     |       | 4     | 1-2   | 1-2 1001-1001   | 1-1 2001-2006             |
      | recurrent, two slots, limit 4, 2, one less, past the window             | recurrent       | 2     |       | 4     | 1-2   | 1-1             | 1-1 2001-2008             |
      | recurrent, two slots, limit 4, 2, halfway, one more                     | recurrent       | 2     |       | 4     | 1-2   | 1-1 1001-1010   | 1-1 1001-1010 2001-2001   |
      | recurrent, two slots, limit 1, 300, one less, halfway                   | recurrent       | 2     |       | 1     | 1-300 | 1-299           | 1-150 2001-2010           |
      | recurrent, a unified cache, limit 4, 40, two tokens, past the window    | recurrent       | 2     | -kvu  | 4     | 1-40  | 1-2             | 1-1 2001-2008             |
      | recurrent, a unified cache, limit 4, 2, new end, again                  | recurrent       | 2     | -kvu  | 4     | 1-2   | 1-1 1001-1006   | 1-1 1001-1006             |
      | recurrent, a unified cache, limit 1, 2, past the window, long branch    | recurrent       | 2     | -kvu  | 1     | 1-2   | 1-1 1001-1008   | 1-1 1001-1004 2001-2500   |
      | hybrid, two slots, limit 4, 300, long branch, one more                  | hybrid          | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500 2001-2001 |
      | hybrid, two slots, limit 4, 300, long branch, one less                  | hybrid          | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1499           |
      | hybrid, two slots, limit 4, 300, halfway, new end                       | hybrid          | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-150 1001-1006 2001-2006 |
      | hybrid, two slots, limit 4, 300, two tokens, long branch                | hybrid          | 2     |       | 4     | 1-300 | 1-2             | 1-1 2001-2500             |
      | hybrid, two slots, limit 4, 40, one more, again                         | hybrid          | 2     |       | 4     | 1-40  | 1-40 1001-1001  | 1-40 1001-1001            |
      | hybrid, two slots, limit 4, 2, one less, back                           | hybrid          | 2     |       | 4     | 1-2   | 1-1             | 1-2 2001-2002             |
      | hybrid, two slots, limit 1, 300, one more, halfway                      | hybrid          | 2     |       | 1     | 1-300 | 1-300 1001-1001 | 1-151 2001-2010           |
      | hybrid, two slots, limit 1, 300, past the window, one more              | hybrid          | 2     |       | 1     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
      | hybrid, two slots, limit 1, 40, new end, two tokens                     | hybrid          | 2     |       | 1     | 1-40  | 1-36 1001-1006  | 1-2                       |
      | hybrid, a unified cache, limit 4, 300, again, past the window           | hybrid          | 2     | -kvu  | 4     | 1-300 | 1-300           | 1-266 2001-2008           |
      | delta-net, two slots, limit 4, 300, again, two tokens                   | delta-net       | 2     |       | 4     | 1-300 | 1-300           | 1-2                       |
      | delta-net, two slots, limit 4, 300, new end, halfway                    | delta-net       | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-151 2001-2010           |
      | delta-net, two slots, limit 4, 300, past the window, new end            | delta-net       | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1004 2001-2006 |
      | delta-net, two slots, limit 4, 300, long branch, again                  | delta-net       | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1500           |
      | delta-net, two slots, limit 4, 300, halfway, past the window            | delta-net       | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | delta-net, two slots, limit 4, 2, again, one more                       | delta-net       | 2     |       | 4     | 1-2   | 1-2             | 1-2 2001-2001             |
      | delta-net, two slots, limit 4, 2, one less, long branch                 | delta-net       | 2     |       | 4     | 1-2   | 1-1             | 1-1 2001-2500             |
      | delta-net, a unified cache, limit 4, 300, two tokens, back              | delta-net       | 2     | -kvu  | 4     | 1-300 | 1-2             | 1-300 2001-2002           |
      | delta-net, a unified cache, limit 4, 2, one more, one less              | delta-net       | 2     | -kvu  | 4     | 1-2   | 1-2 1001-1001   | 1-2                       |
      | delta-net, a unified cache, limit 1, 40, past the window, back          | delta-net       | 2     | -kvu  | 1     | 1-40  | 1-6 1001-1008   | 1-40 2001-2002            |
      | attention-sinks, two slots, limit 4, 300, again, halfway                | attention-sinks | 2     |       | 4     | 1-300 | 1-300           | 1-150 2001-2010           |
      | attention-sinks, two slots, limit 4, 300, one more, long branch         | attention-sinks | 2     |       | 4     | 1-300 | 1-300 1001-1001 | 1-181 2001-2500           |
      | attention-sinks, two slots, limit 4, 300, halfway, back                 | attention-sinks | 2     |       | 4     | 1-300 | 1-150 1001-1010 | 1-300 2001-2002           |
      | attention-sinks, two slots, limit 4, 40, one less, one more             | attention-sinks | 2     |       | 4     | 1-40  | 1-39            | 1-39 2001-2001            |
      | attention-sinks, two slots, limit 1, 300, again, new end                | attention-sinks | 2     |       | 1     | 1-300 | 1-300           | 1-296 2001-2006           |
      | attention-sinks, two slots, limit 1, 300, one more, past the window     | attention-sinks | 2     |       | 1     | 1-300 | 1-300 1001-1001 | 1-267 2001-2008           |
      | attention-sinks, two slots, limit 1, 40, past the window, one less      | attention-sinks | 2     |       | 1     | 1-40  | 1-6 1001-1008   | 1-6 1001-1007             |
      | attention-sinks, a unified cache, limit 4, 40, new end, again           | attention-sinks | 2     | -kvu  | 4     | 1-40  | 1-36 1001-1006  | 1-36 1001-1006            |
      | attention-sinks, a unified cache, limit 4, 40, long branch, long branch | attention-sinks | 2     | -kvu  | 4     | 1-40  | 1-24 1001-1500  | 1-24 1001-1290 2001-2500  |
      | Q4_0, two slots, limit 4, 300, new end, two tokens                      | Q4_0            | 2     |       | 4     | 1-300 | 1-296 1001-1006 | 1-2                       |
      | Q4_0, two slots, limit 4, 300, past the window, one less                | Q4_0            | 2     |       | 4     | 1-300 | 1-266 1001-1008 | 1-266 1001-1007           |
      | Q4_0, two slots, limit 4, 300, long branch, past the window             | Q4_0            | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-180 1001-1466 2001-2008 |
      | Q4_0, two slots, limit 4, 300, long branch, back                        | Q4_0            | 2     |       | 4     | 1-300 | 1-180 1001-1500 | 1-300 2001-2002           |
      | Q4_0, two slots, limit 4, 300, two tokens, again                        | Q4_0            | 2     |       | 4     | 1-300 | 1-2             | 1-2                       |
      | Q4_0, two slots, limit 4, 40, again, long branch                        | Q4_0            | 2     |       | 4     | 1-40  | 1-40            | 1-24 2001-2500            |
      | Q4_0, two slots, limit 4, 2, one more, again                            | Q4_0            | 2     |       | 4     | 1-2   | 1-2 1001-1001   | 1-2 1001-1001             |
      | Q4_0, two slots, limit 4, 2, one less, halfway                          | Q4_0            | 2     |       | 4     | 1-2   | 1-1             | 1-1 2001-2010             |
      | Q4_0, two slots, limit 4, 2, two tokens, new end                        | Q4_0            | 2     |       | 4     | 1-2   | 1-2             | 1-1 2001-2006             |
      | Q4_0, a unified cache, limit 4, 300, halfway, past the window           | Q4_0            | 2     | -kvu  | 4     | 1-300 | 1-150 1001-1010 | 1-126 2001-2008           |
      | Q4_0, a unified cache, limit 1, 300, past the window, one more          | Q4_0            | 2     | -kvu  | 1     | 1-300 | 1-266 1001-1008 | 1-266 1001-1008 2001-2001 |
