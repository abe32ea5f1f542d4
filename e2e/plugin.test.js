// Tests of the plugins as install writes them, with shell scripts for the programs they run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "plugin"));
after(() => fs.rmSync(home, { recursive: true }));

// The binary is deleted once it has written the plugins, so they fall back on the name on PATH.
const installer = path.join(home, "old-version", "cymbal-hook");
execFileSync("go", ["build", "-o", installer, "../cmd/cymbal-hook"], { cwd: import.meta.dirname });
execFileSync(installer, ["install", "opencode", "pi"], { cwd: home, env: { HOME: home } });
fs.rmSync(installer);
process.env.PATH = `${home}:${process.env.PATH}`;

const openCode = await import(path.join(home, ".config/opencode/plugins/cymbal-opencode.js"));
const piExtension = await import(path.join(home, ".pi/agent/extensions/cymbal-pi.js"));

const program = (name, code) => fs.writeFileSync(path.join(home, name), `#!/bin/sh\ncd ${home}\n${code}\n`, { mode: 0o755 });
const answers = (text) => program("cymbal-hook", `cat > payload; echo "$*" >> calls; echo '{"additionalContext": "${text}"}'`);
const read = (name) => fs.readFileSync(path.join(home, name), "utf8");
const server = () => openCode.default.server({ directory: "/p" });

async function afterTool(tool = "bash") {
  const output = { output: "result" };
  await (await server())["tool.execute.after"]({ tool, sessionID: "s", args: { command: "rg Foo" } }, output);
  return output.output;
}

async function systemPrompt(sessionID, system) {
  await (await server())["experimental.chat.system.transform"]({ sessionID }, { system });
  return system;
}

function piHooks(session) {
  const hooks = {};
  const ctx = { cwd: "/p", sessionManager: { getSessionId: () => session } };
  piExtension.default({ on: (name, hook) => (hooks[name] = (event) => hook(event, ctx)) });
  return hooks;
}

async function waitFor(name) {
  for (let i = 0; i < 200 && !fs.existsSync(path.join(home, name)); i++) await sleep(25);
  return read(name);
}

test("each exports one thing", () => {
  assert.deepEqual(Object.keys(openCode), ["CymbalPlugin", "default"]);
  assert.equal(openCode.CymbalPlugin, openCode.default);
  assert.deepEqual(Object.keys(piExtension), ["default"]);
});

test("the note follows searches and reads, and nothing else", async () => {
  answers("note");
  assert.equal(await afterTool(), "result\n\nnote");
  assert.deepEqual(JSON.parse(read("payload")), { cwd: "/p", session_id: "s", tool_name: "bash", tool_input: { command: "rg Foo" } });
  assert.equal(await afterTool("read"), "result\n\nnote");
  assert.equal(await afterTool("edit"), "result");
});

for (const code of ["exit 2", "echo garbage", "echo null", `echo '{"additionalContext": {}}'`, "yes", "exec sleep 600"]) {
  test(`the result survives a binary that does: ${code}`, async () => {
    program("cymbal-hook", code);
    assert.equal(await afterTool(), "result");
  });
}

test("the primer joins the last system message, once", async () => {
  answers("primer");
  assert.deepEqual(await systemPrompt("a", ["first", "last"]), ["first", "last\n\nprimer"]);
  assert.deepEqual(await systemPrompt("a", []), ["primer"]);
  assert.deepEqual(await systemPrompt("a", ["base\n\nprimer"]), ["base\n\nprimer"]);
});

test("the primer is asked for once in each session", async () => {
  answers("old");
  await systemPrompt("b", []);
  answers("new");
  assert.deepEqual([await systemPrompt("b", []), await systemPrompt("c", [])], [["old"], ["new"]]);
});

test("a compaction is reported", async () => {
  answers("");
  await (await server())["experimental.session.compacting"]({ sessionID: "d" });
  assert.deepEqual(JSON.parse(read("payload")), { cwd: "/p", session_id: "d", hook_event_name: "PreCompact" });
  await piHooks("e").session_compact({});
  assert.deepEqual(JSON.parse(read("payload")), { cwd: "/p", session_id: "e", hook_event_name: "PreCompact" });
  assert.match(read("calls"), /remind --format=opencode --live\nremind --format=pi --live\n$/);
});

test("OpenCode 2 keeps its other hooks if one is unknown", async () => {
  answers("note");
  let afterExecute;
  await openCode.default.setup({
    location: { directory: "/p" },
    session: { hook: () => assert.fail("no such hook") },
    tool: { hook: (_, hook) => (afterExecute = hook) },
  });
  const event = { tool: "shell", sessionID: "s", status: "completed", result: { content: "result", title: "kept" } };
  await afterExecute(event);
  assert.deepEqual(event.result, { title: "kept", content: ["result", "note"].map((text) => ({ type: "text", text })) });
});

test("pi gets the primer as a section, or in older versions at the end of the prompt", async () => {
  answers("primer");
  const sections = {};
  assert.equal(await piHooks("f").before_agent_start({ systemPrompt: "base", systemPromptOptions: { sections } }), undefined);
  assert.deepEqual(sections, { cymbal: "primer" });
  assert.deepEqual(await piHooks("f").before_agent_start({ systemPrompt: "base" }), { systemPrompt: "base\n\nprimer" });
});

test("pi keeps a structured result, and a script's calls get no note", async () => {
  answers("note");
  const event = { toolName: "bash", input: {}, content: [{ type: "text", text: "result" }], structuredContent: { exit_code: 0 } };
  assert.deepEqual(await piHooks("g").tool_result(event), {
    content: [...event.content, { type: "text", text: "note" }],
    structuredContent: { exit_code: 0 },
  });
  assert.equal(await piHooks("g").tool_result({ ...event, parentToolCallId: "1" }), undefined);
});

for (const [platform, notifier] of Object.entries({ linux: "notify-send", darwin: "osascript", win32: "powershell" })) {
  test(`a notification on ${platform} is data`, async () => {
    const text = `cymbal "$(touch x)" & 'y'`;
    fs.writeFileSync(path.join(home, "reply"), JSON.stringify({ notification: text }));
    program("cymbal-hook", "cat reply");
    program(notifier, `printf '%s\\n' "$@" "$CYMBAL_HOOK_TEXT" > tmp; mv tmp ${platform}`);
    Object.defineProperty(process, "platform", { value: platform });
    await systemPrompt(platform, []);
    assert.deepEqual((await waitFor(platform)).split("\n").filter((word) => word.includes("touch")), [text]);
  });
}
