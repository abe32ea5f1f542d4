// Managed by cymbal-hook: install rewrites this file, and uninstall removes it.
// @ts-check
//
// Gives OpenCode 1 and 2 cymbal-hook's primer, and adds its nudges to tool results.
// The binary makes every decision. No hook here may throw or change a command.

import { execFile } from "node:child_process";

const program = "cymbal-hook";

const TIMEOUT_MS = 5000;
const MAX_SESSIONS = 200;
const TOOLS = ["bash", "shell", "grep", "glob"];

/**
 * @typedef {{ additionalContext?: string, notification?: string }} Reply
 * @typedef {{ type: "text", text: string }} TextPart
 * @typedef {{ sessionID: string, system: TextPart[] }} SessionEvent
 * @typedef {{ tool: string, input: unknown, sessionID: string, status: string,
 *   result: { content?: string | unknown[] } }} ToolEvent
 */

/**
 * Runs a program without a shell, and resolves to its output, or to "" if it fails.
 * @param {string} file
 * @param {string[]} args
 * @param {{ input?: string, env?: NodeJS.ProcessEnv, timeout?: number }} options
 * @returns {Promise<string>}
 */
function run(file, args, { input = "", env = process.env, timeout = TIMEOUT_MS }) {
  return new Promise((resolve) => {
    try {
      const child = execFile(file, args, { env, timeout, killSignal: "SIGKILL", windowsHide: true }, (error, stdout) =>
        resolve(error ? "" : stdout),
      );
      child.stdin?.on("error", () => {}).end(input);
    } catch {
      resolve("");
    }
  });
}

/**
 * @param {string[]} args
 * @param {object} payload
 * @returns {Promise<Reply>}
 */
async function ask(args, payload) {
  try {
    return { ...JSON.parse(await run(program, [...args, "--format=opencode", "--live"], { input: JSON.stringify(payload) })) };
  } catch {
    return {};
  }
}

/**
 * Shows a native notification. The text travels as an argument or a variable, never as code.
 * @param {string} text
 * @returns {Promise<string>}
 */
function notify(text) {
  if (process.platform === "darwin") {
    const script = ["on run argv", 'display notification (item 1 of argv) with title "cymbal"', "end run"];
    return run("osascript", [...script.flatMap((line) => ["-e", line]), text], {});
  }
  if (process.platform === "win32") {
    const script =
      "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $n = New-Object System.Windows.Forms.NotifyIcon; " +
      "$n.Icon = [System.Drawing.SystemIcons]::Information; $n.Visible = $true; " +
      "$n.ShowBalloonTip(8000, 'cymbal', $env:CYMBAL_HOOK_TEXT, 'Info'); Start-Sleep 8; $n.Dispose()";
    return run("powershell", ["-NoProfile", "-Command", script], { env: { ...process.env, CYMBAL_HOOK_TEXT: text }, timeout: 15000 });
  }
  return run("notify-send", ["--", "cymbal", text], {});
}

/**
 * Returns what both majors need, for one project.
 * @param {string} cwd
 */
function connect(cwd) {
  /** @type {Map<string, Promise<string | undefined>>} */
  const primers = new Map();

  /** @type {(session_id: string, source: string) => Promise<string | undefined>} */
  const remind = async (session_id, source) => {
    const reply = await ask(["remind", "--update=if-stale"], { cwd, session_id, source });
    if (reply.notification) void notify(reply.notification);
    return reply.additionalContext;
  };

  return {
    /**
     * Cached, because every request to the model asks for it.
     * @type {(session?: string) => Promise<string | undefined>}
     */
    async primer(session = "") {
      if (primers.size > MAX_SESSIONS) primers.clear();
      if (!primers.has(session)) primers.set(session, remind(session, "startup"));
      return primers.get(session);
    },

    /** @type {(session: string) => Promise<void>} */
    async compacted(session) {
      await remind(session, "compact");
    },

    /** @type {(session_id: string, tool_name: string, tool_input: unknown) => Promise<string | undefined>} */
    async nudge(session_id, tool_name, tool_input) {
      if (!TOOLS.includes(tool_name)) return undefined;
      return (await ask(["nudge"], { cwd, session_id, tool_name, tool_input })).additionalContext;
    },
  };
}

/**
 * Wraps a hook so that it can't throw, which would replace the tool's result.
 * @template {unknown[]} A
 * @param {(...args: A) => Promise<void>} hook
 * @returns {(...args: A) => Promise<void>}
 */
function safely(hook) {
  return (...args) => hook(...args).catch(() => {});
}

// Both majors load this one object, once. Any other export crashes 1.x.
export const CymbalPlugin = {
  id: "cymbal-hook",

  /**
   * OpenCode 1.
   * @param {{ directory: string }} ctx
   */
  async server({ directory }) {
    const hook = connect(directory);
    return {
      "experimental.chat.system.transform": safely(
        async (/** @type {{ sessionID?: string }} */ input, /** @type {{ system: string[] }} */ output) => {
          const text = await hook.primer(input.sessionID);
          if (text) output.system.push(text);
        },
      ),
      "experimental.session.compacting": safely(async (/** @type {{ sessionID: string }} */ input) =>
        hook.compacted(input.sessionID),
      ),
      "tool.execute.after": safely(
        async (/** @type {{ tool: string, sessionID: string, args: unknown }} */ input, /** @type {{ output?: unknown }} */ output) => {
          const text = await hook.nudge(input.sessionID, input.tool, input.args);
          if (text && typeof output.output === "string") output.output += `\n\n${text}`;
        },
      ),
    };
  },

  /**
   * OpenCode 2. 1.x calls it too, without ctx.tool.
   * @param {{
   *   location: { directory: string },
   *   session: { hook(name: string, hook: (event: SessionEvent) => Promise<void>): unknown },
   *   tool?: { hook(name: string, hook: (event: ToolEvent) => Promise<void>): unknown },
   * }} ctx
   * @returns {Promise<void>}
   */
  async setup(ctx) {
    if (!ctx.tool) return;
    const hook = connect(ctx.location.directory);
    await ctx.session.hook(
      "context",
      safely(async (event) => {
        const text = await hook.primer(event.sessionID);
        if (text) event.system.push({ type: "text", text });
      }),
    );
    await ctx.session.hook(
      "compaction",
      safely(async (event) => hook.compacted(event.sessionID)),
    );
    await ctx.tool.hook(
      "execute.after",
      safely(async (event) => {
        const { content } = event.result ?? {};
        if (event.status !== "completed" || content === undefined) return;
        const text = await hook.nudge(event.sessionID, event.tool, event.input);
        const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
        if (text) event.result = { ...event.result, content: [...parts, { type: "text", text }] };
      }),
    );
  },
};

export default CymbalPlugin;
