// Managed by cymbal-hook: install rewrites this file, and uninstall removes it.
// @ts-check
//
// Gives an agent cymbal-hook's primer, and adds its notes to tool results. The binary
// makes every decision. No hook here may throw, change a command or drop a result.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";

// install fills in these three lines.
const program = "cymbal-hook";
const format = "opencode";
const tools = ["bash"];

const TIMEOUT_MS = 5000;
const MAX_SESSIONS = 200;

/**
 * Runs a program without a shell, and resolves to its output, or to "" if it fails.
 * @param {string} file
 * @param {string[]} args
 * @param {{ input?: string, env?: NodeJS.ProcessEnv, timeout?: number }} options
 * @returns {Promise<string>}
 */
export function run(file, args, { input = "", env = process.env, timeout = TIMEOUT_MS }) {
  // Windows looks for a program in the working directory first, which a repository could fill.
  const cwd = process.platform === "win32" ? dirname(process.execPath) : undefined;
  return new Promise((resolve) => {
    try {
      const child = execFile(file, args, { cwd, env, timeout, killSignal: "SIGKILL", windowsHide: true }, (error, stdout) =>
        resolve(error ? "" : stdout),
      );
      child.stdin?.on("error", () => {}).end(input);
    } catch {
      resolve("");
    }
  });
}

/**
 * Sends the binary a payload. Whatever isn't text in its reply counts as silence.
 * @param {string[]} args
 * @param {object} payload
 * @returns {Promise<{ text: string, notice: string }>}
 */
async function send(args, payload) {
  const asText = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
  // An upgrade may have moved the binary, or this file may have come from another machine.
  const binary = isAbsolute(program) && existsSync(program) ? program : "cymbal-hook";
  try {
    const reply = JSON.parse(await run(binary, [...args, `--format=${format}`, "--live"], { input: JSON.stringify(payload) }));
    return { text: asText(reply.additionalContext), notice: asText(reply.notification) };
  } catch {
    return { text: "", notice: "" };
  }
}

/** @typedef {{ cwd: string, session_id: string }} Session */

/** @type {Map<string, Promise<string>>} */
const primers = new Map();

/**
 * Resolves to a session's primer, or to "". The hosts rebuild the system prompt again
 * and again, so it is fetched once and then stays the same, which keeps their caches warm.
 * @param {Session} session
 * @param {(notice: string) => unknown} notify shows the user a line about an update
 * @returns {Promise<string>}
 */
export function primer(session, notify) {
  const key = JSON.stringify([session.cwd, session.session_id]);
  const text =
    primers.get(key) ??
    send(["remind", "--update=if-stale"], { ...session, hook_event_name: "SessionStart", source: "startup" }).then((reply) => {
      if (reply.notice) void safely(async () => notify(reply.notice))();
      return reply.text;
    });
  // A Map keeps the order of insertion, so its first key is the longest unused.
  primers.delete(key);
  primers.set(key, text);
  if (primers.size > MAX_SESSIONS) primers.delete(primers.keys().next().value ?? key);
  return text;
}

/**
 * Reports that the model is losing the notes that it has had.
 * @param {Session} session
 * @returns {Promise<void>}
 */
export async function compacting(session) {
  await send(["remind"], { ...session, hook_event_name: "PreCompact" });
}

/**
 * Resolves to the note for a tool's result, or to "".
 * @param {Session} session
 * @param {string} tool_name
 * @param {unknown} tool_input
 * @returns {Promise<string>}
 */
export async function note(session, tool_name, tool_input) {
  if (!tools.includes(tool_name)) return "";
  return (await send(["nudge"], { ...session, tool_name, tool_input })).text;
}

/**
 * Wraps a hook so that it can't throw, which would replace the tool's result or end the run.
 * @template {unknown[]} A
 * @template R
 * @param {(...args: A) => Promise<R>} hook
 * @returns {(...args: A) => Promise<R | undefined>}
 */
export function safely(hook) {
  return (...args) => hook(...args).catch(() => undefined);
}
