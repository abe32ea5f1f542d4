import { compacting, note, primer, safely } from "./core.js";

// The hooks for pi.

/**
 * @typedef {{ cwd: string, sessionManager: { getSessionId(): string }, ui: { notify(text: string): void } }} Context
 * @typedef {{ systemPrompt: string, systemPromptOptions?: { sections?: Record<string, string> } }} StartEvent
 * @typedef {{ toolName: string, input: unknown, content: unknown[], structuredContent?: unknown,
 *   parentToolCallId?: string }} ResultEvent
 */

/** @param {Context} ctx */
const session = (ctx) => ({ cwd: ctx.cwd, session_id: ctx.sessionManager.getSessionId() });

/**
 * @param {StartEvent} event
 * @param {Context} ctx
 */
async function addPrimer(event, ctx) {
  const text = await primer(session(ctx), (notice) => ctx.ui.notify(notice));
  // A copy of this extension at the other scope may have added it already.
  if (!text || event.systemPrompt.includes(text.trim())) return undefined;
  // Returning a whole prompt would drop the sections that later extensions add, so that
  // is only for versions that have no sections.
  const sections = event.systemPromptOptions?.sections;
  if (!sections) return { systemPrompt: `${event.systemPrompt}\n\n${text}` };
  sections.cymbal = text;
  return undefined;
}

/**
 * @param {ResultEvent} event
 * @param {Context} ctx
 */
async function addNote({ toolName, input, content, structuredContent, parentToolCallId }, ctx) {
  // The result of a nested call goes to a script, and not to the model.
  if (parentToolCallId) return undefined;
  const text = await note(session(ctx), toolName, input);
  // pi drops structuredContent unless it is returned along with new content.
  return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
}

/** @param {{ on(name: string, hook: (event: any, ctx: Context) => Promise<unknown>): unknown }} pi */
export default function cymbalHook(pi) {
  pi.on("before_agent_start", safely(addPrimer));
  pi.on("tool_result", safely(addNote));
  pi.on("session_compact", safely(async (_, ctx) => compacting(session(ctx))));
}
