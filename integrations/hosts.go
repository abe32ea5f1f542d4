package integrations

// hosts lists the hosts. Each has a file of its own that declares what to write.
func hosts() []host {
	return []host{
		claudeCode(), openCode(), cursor(), codex(), gemini(), copilot(), qwen(), kilo(), pi(),
		devin(), windsurf(), aider(), cline(), continueDev(), roo(), zed(), agentsMD(),
	}
}
