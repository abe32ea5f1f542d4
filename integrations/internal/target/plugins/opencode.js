import { compacting, note, primer, run, safely } from "./core.js";

// The hooks for OpenCode 1 and 2, and for Kilo, which is a fork of OpenCode 1.

/**
 * @typedef {{ type: "text", text: string }} TextPart
 * @typedef {{ sessionID: string, system: TextPart[] }} SessionEvent
 * @typedef {{ tool: string, input: unknown, sessionID: string, status: string,
 *   result: { content?: string | unknown[] } }} ToolEvent
 */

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

// Both majors load this one object, once. Any other export crashes 1.x.
export const CymbalPlugin = {
  id: "cymbal-hook",

  /**
   * OpenCode 1.
   * @param {{ directory: string }} ctx
   */
  async server({ directory }) {
    const session = (/** @type {{ sessionID?: string }} */ input) => ({ cwd: directory, session_id: input.sessionID ?? "" });
    return {
      "experimental.chat.system.transform": safely(
        async (/** @type {{ sessionID?: string }} */ input, /** @type {{ system: string[] }} */ { system }) => {
          const text = await primer(session(input), notify);
          // A copy of this plugin at the other scope may have added it already.
          if (!text || system.some((entry) => entry.includes(text))) return;
          // Each entry is sent as a message, and strict back ends refuse a second system message.
          system.push([system.pop(), text].filter(Boolean).join("\n\n"));
        },
      ),
      "experimental.session.compacting": safely(async (/** @type {{ sessionID: string }} */ input) => compacting(session(input))),
      "tool.execute.after": safely(
        async (/** @type {{ tool: string, sessionID: string, args: unknown }} */ input, /** @type {{ output?: unknown }} */ output) => {
          if (typeof output.output !== "string") return;
          const text = await note(session(input), input.tool, input.args);
          if (text) output.output += `\n\n${text}`;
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
    const { tool } = ctx;
    if (!tool) return;
    const session = (/** @type {{ sessionID: string }} */ event) => ({ cwd: ctx.location.directory, session_id: event.sessionID });

    /** @param {SessionEvent} event */
    const addPrimer = async (event) => {
      const text = await primer(session(event), notify);
      if (text && !event.system.some((part) => part.text?.includes(text))) event.system.push({ type: "text", text });
    };

    /** @param {ToolEvent} event */
    const addNote = async (event) => {
      const { content } = event.result ?? {};
      const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
      if (event.status !== "completed" || !Array.isArray(parts)) return;
      const text = await note(session(event), event.tool, event.input);
      if (text) event.result = { ...event.result, content: [...parts, { type: "text", text }] };
    };

    // A later version may drop one of these hooks, and the others should still work.
    const subscriptions = [
      async () => ctx.session.hook("context", safely(addPrimer)),
      async () => ctx.session.hook("compaction", safely(async (event) => compacting(session(event)))),
      async () => tool.hook("execute.after", safely(addNote)),
    ];
    await Promise.all(subscriptions.map((subscribe) => safely(subscribe)()));
  },
};

export default CymbalPlugin;
