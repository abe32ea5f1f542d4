// A small coding agent on the OpenAI Agents SDK, with cymbal-hook's primer and nudges.
// It needs cymbal-hook on PATH. It runs whatever the model asks for, so use it in a sandbox:
//
//   npm ci && OPENAI_API_KEY=… node agent.js "Where is the shell tool?"

import { exec, execFile } from "node:child_process";
import { randomUUID } from "node:crypto";

import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";

const session = randomUUID(); // one for each conversation, which is paced by it

/**
 * Resolves to what cymbal-hook prints, or to "" if it fails.
 * @param {string[]} args
 * @param {object} payload
 * @returns {Promise<string>}
 */
function hook(args, payload) {
  return new Promise((resolve) => {
    const child = execFile("cymbal-hook", [...args, "--live"], { timeout: 5000 }, (error, stdout) => resolve(error ? "" : stdout));
    child.stdin?.on("error", () => {}).end(JSON.stringify({ session_id: session, ...payload }));
  });
}

/**
 * The SDK's lifecycle listeners can't add text, so the nudge goes in the tool's result.
 * @param {(input: { command: string }) => Promise<string>} execute
 * @returns {(input: { command: string }) => Promise<string>}
 */
function withNudge(execute) {
  return async (input) => {
    const result = await execute(input);
    const reply = await hook(["nudge", "--format=json"], { tool_name: "shell", tool_input: input });
    return reply ? `${result}\n\n${JSON.parse(reply).note}` : result;
  };
}

/**
 * @param {{ command: string }} input
 * @returns {Promise<string>}
 */
function runShell({ command }) {
  return new Promise((resolve) => exec(command, (_error, stdout, stderr) => resolve(stdout + stderr)).stdin?.end());
}

const agent = new Agent({
  name: "Code guide",
  instructions: `Answer questions about the code in the working directory.\n\n${await hook(["remind"], {})}`,
  tools: [
    tool({
      name: "shell",
      description: "Runs a shell command.",
      parameters: z.object({ command: z.string() }),
      execute: withNudge(runShell),
    }),
  ],
});

const result = await run(agent, process.argv.slice(2).join(" "));
console.log(result.finalOutput);
