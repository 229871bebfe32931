// What a launched server inherits, and what it must not.
import { devNull } from 'node:os';

import { withoutToken } from '../../cache/programs.js';
import { masked } from '../../core/secrets.js';
import { noteSecretsAmong } from './secrets.js';

/** These change a server's behaviour, and leave no trace in its log or its properties. */
const HIDDEN = /^LLAMA_(ARG_|LOG_|API_KEY$|CHAT_TEMPLATE_KWARGS$)/;
/** These are let through, and can reach the arithmetic. */
const RECORDED = /^(GGML_(?!NO_BACKTRACE$)|LLAMA_(?!SERVER_BIN_PATH$|CACHE$)|N_GPU_LAYERS$)/;
/** A server may print any of these. */
const READ_BY_SERVER = /^(GGML|LLAMA|HF)_/;

/** llama.cpp reads this file of settings too, and no variable moves it. It names the file in its log when it does. */
export const SYSTEM_CONFIG = /(?:\/etc\/|ProgramData\\)llama\.cpp[/\\]config\.ini/i;

/** Stands for a picture in a prompt. Newer builds would draw one at random. */
export const MEDIA_MARKER = '<__media__>';

export function serverEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    // It would otherwise name the line, and no frames.
    UBSAN_OPTIONS: 'print_stacktrace=1',
    ...Object.fromEntries(Object.entries(withoutToken(env)).filter(([name]) => !HIDDEN.test(name))),
    // The user's config.ini is looked for under this folder.
    [process.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME']: devNull,
    // A failed assertion would otherwise start a debugger, and delay the exit by seconds.
    GGML_NO_BACKTRACE: '1',
    LLAMA_MEDIA_MARKER: MEDIA_MARKER,
  };
}

/** Masked already, since a key has no part in the arithmetic, and a stored run must equal a live one. */
export function recordedVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  noteSecretsAmong(Object.fromEntries(Object.entries(env).filter(([name]) => READ_BY_SERVER.test(name))));
  const names = Object.keys(env).filter((name) => RECORDED.test(name) && !HIDDEN.test(name));
  return masked(Object.fromEntries(names.sort().map((name) => [name, env[name] ?? ''])));
}
