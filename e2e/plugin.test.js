// Tests of the OpenCode plugin on its own, with shell scripts for the programs it runs.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as module from "../integrations/opencode/plugin.js";

const bin = fs.mkdtempSync(path.join(os.tmpdir(), "plugin"));
process.env.PATH = `${bin}:${process.env.PATH}`;
after(() => fs.rmSync(bin, { recursive: true }));

const program = (name, code) => fs.writeFileSync(path.join(bin, name), `#!/bin/sh\ncd ${bin}\n${code}\n`, { mode: 0o755 });
const read = (name) => fs.readFileSync(path.join(bin, name), "utf8");
const server = () => module.default.server({ directory: "/p" });

async function afterTool(tool = "bash") {
  const output = { output: "result" };
  await (await server())["tool.execute.after"]({ tool, sessionID: "s", args: { command: "rg Foo" } }, output);
  return output.output;
}

async function waitFor(name) {
  for (let i = 0; i < 200 && !fs.existsSync(path.join(bin, name)); i++) await sleep(25);
  return read(name);
}

test("it exports one object", () => {
  assert.deepEqual(Object.keys(module), ["CymbalPlugin", "default"]);
  assert.equal(module.CymbalPlugin, module.default);
});

test("it appends the nudge, and only to searches", async () => {
  program("cymbal-hook", `cat > payload; echo '{"additionalContext": "nudge"}'`);
  assert.equal(await afterTool(), "result\n\nnudge");
  assert.deepEqual(JSON.parse(read("payload")), { cwd: "/p", session_id: "s", tool_name: "bash", tool_input: { command: "rg Foo" } });
  assert.equal(await afterTool("edit"), "result");
});

for (const code of ["exit 2", "echo garbage", "echo null", "exec sleep 600"]) {
  test(`the result survives a binary that does: ${code}`, async () => {
    program("cymbal-hook", code);
    assert.equal(await afterTool(), "result");
  });
}

test("it asks for the primer once, and reports a compaction", async () => {
  program("cymbal-hook", `cat >> payloads; echo '{"additionalContext": "primer"}'`);
  const hooks = await server();
  const output = { system: [] };
  await hooks["experimental.chat.system.transform"]({ sessionID: "s" }, output);
  await hooks["experimental.chat.system.transform"]({ sessionID: "s" }, output);
  await hooks["experimental.session.compacting"]({ sessionID: "s" });
  assert.deepEqual(output.system, ["primer", "primer"]);
  assert.deepEqual(read("payloads").match(/startup|compact/g), ["startup", "compact"]);
});

for (const [platform, notifier] of Object.entries({ linux: "notify-send", darwin: "osascript", win32: "powershell" })) {
  test(`a notification on ${platform} is data`, async () => {
    const text = `cymbal "$(touch x)" & 'y'`;
    fs.writeFileSync(path.join(bin, "reply"), JSON.stringify({ notification: text }));
    program("cymbal-hook", "cat reply");
    program(notifier, `printf '%s\\n' "$@" "$CYMBAL_HOOK_TEXT" > tmp; mv tmp ${platform}`);
    Object.defineProperty(process, "platform", { value: platform });
    await (await server())["experimental.chat.system.transform"]({}, { system: [] });
    assert.deepEqual((await waitFor(platform)).split("\n").filter((word) => word.includes("touch")), [text]);
  });
}
