package protocol

// PluginVariable is set for a hook of the marketplace's plugin, by every host that takes it.
const PluginVariable = "CLAUDE_PLUGIN_ROOT"

// The events that several hosts have.
var (
	preToolUse    = Event{Name: "PreToolUse", When: ToolUse}
	postToolUse   = Event{Name: "PostToolUse", When: ToolUse}
	sessionStart  = Event{Name: "SessionStart", When: SessionStart, Sign: "source"}
	subagentStart = Event{Name: "SubagentStart", When: SubagentStart}
	preCompact    = Event{Name: "PreCompact", When: BeforeCompaction}
)

// Our plugins send Claude Code's keys, and put the primer in every request themselves.
var (
	pluginReply  = Reply{Key: "additionalContext", NoticeKey: "notification"}
	pluginEvents = []Event{postToolUse, sessionStart, preCompact}
)

// Kilo is a fork of OpenCode 1. OpenCode 2 renamed bash to shell, and filePath to path.
var openCodeTools = []Tool{
	{Name: "bash", Kind: Shell},
	{Name: "shell", Kind: Shell},
	{Name: "grep", Kind: Grep},
	{Name: "glob", Kind: Glob},
	{Name: "read", Kind: Read, MaxLines: 2000},
}

// Hosts is the table. Where the sender of a payload isn't known, the first row that
// has the tool, the event or the variable counts.
var Hosts = []Host{
	{
		Name: "claude-code", Format: "claude-code", Reply: Reply{Nested: true},
		Events:      []Event{preToolUse, sessionStart, subagentStart},
		OtherEvents: []Event{postToolUse, {Name: "UserPromptSubmit", When: SessionStart}, preCompact},
		Tools: []Tool{
			{Name: "Bash", Kind: Shell}, // on Windows it is Git Bash
			{Name: "Grep", Kind: Grep},
			{Name: "Glob", Kind: Glob},
			{Name: "Read", Kind: Read},
			{Name: "PowerShell", Kind: PowerShell},
		},
		KeepsPrimer: true,
	},
	{
		Name: "gemini", Format: "gemini", Reply: Reply{Nested: true},
		// It drops text from BeforeTool. PreCompress fires before every request, so it
		// doesn't tell of a compaction.
		Events:      []Event{{Name: "AfterTool", When: ToolUse}, sessionStart},
		OtherEvents: []Event{{Name: "BeforeAgent", When: SessionStart}},
		Tools: []Tool{
			{Name: "run_shell_command", Kind: Shell},
			{Name: "grep_search", Kind: Grep},
			{Name: "glob", Kind: Glob},
			// Earlier versions took an offset and a limit.
			{Name: "read_file", Kind: Read, MaxLines: 2000, OffsetFromZero: true},
		},
		MatchesPart:         true,
		PowerShellOnWindows: true,
	},
	{
		Name: "cursor", Format: "cursor", Reply: Reply{Key: "additional_context"},
		Events: []Event{
			{Name: "sessionStart", When: SessionStart},
			{Name: "postToolUse", When: ToolUse},
		},
		Tools: []Tool{
			{Name: "Shell", Kind: Shell},
			{Name: "Grep", Kind: Grep},
			{Name: "Read", Kind: Read, SizeKey: "content_length"},
		},
		MatchesPart:         true,
		Sign:                "cursor_version",
		Guest:               Guest{Of: "claude-code", Variable: "CURSOR_VERSION", MayDropNotes: true},
		DirVariable:         "CURSOR_PROJECT_DIR",
		KeepsWorkdir:        true,
		PowerShellOnWindows: true,
		ReadsRules:          true,
	},
	{
		Name: "copilot", Format: "copilot", Reply: Reply{Key: "additionalContext"},
		Events: []Event{
			{Name: "postToolUse", When: ToolUse},
			{Name: "sessionStart", When: SessionStart, Sign: "source"},
			{Name: "subagentStart", When: SubagentStart, Sign: "agentName"},
			{Name: "preCompact", When: BeforeCompaction, Sign: "trigger"},
		},
		Tools: []Tool{
			{Name: "bash", Kind: Shell},
			{Name: "grep", Kind: Grep},
			{Name: "rg", Kind: Grep},
			{Name: "glob", Kind: Glob},
			{Name: "view", Kind: Read},
			{Name: "powershell", Kind: PowerShell},
		},
		Sign:                "toolArgs",
		Guest:               Guest{Of: "claude-code", Variable: "COPILOT_CLI", Value: "1"},
		PowerShellOnWindows: true,
		// To Claude Code's hooks it gives both of its shell tools the name Bash, with a capital.
		BashTool:       "bash",
		AgentIsSession: true,
	},
	{
		// VS Code's agent runs Copilot's hook files, and ignores their matchers.
		Name: "vscode", Format: "copilot", Reply: Reply{Nested: true},
		Events: []Event{postToolUse, sessionStart, subagentStart, preCompact},
		Tools: []Tool{
			{Name: "run_in_terminal", Kind: Shell},
			{Name: "grep_search", Kind: Grep},
			{Name: "file_search", Kind: Glob},
			{Name: "read_file", Kind: Read, MaxLines: 2000},
		},
		PowerShellOnWindows: true,
	},
	{
		Name: "codex", Format: "codex", Reply: Reply{Nested: true},
		Events: []Event{preToolUse, sessionStart, subagentStart},
		Tools:  []Tool{{Name: "Bash", Kind: Shell}},
		Sign:   "turn_id",
		// It runs Claude Code's plugins. Copilot sets this variable too, and so comes first.
		Guest:               Guest{Of: "claude-code", Variable: "PLUGIN_ROOT"},
		KeepsPrimer:         true,
		PowerShellOnWindows: true,
	},
	{
		// The CLI sends tool_call, and the editor extension preToolUse. The primer is in a rules file.
		Name: "cline", Format: "cline", Reply: Reply{Key: "contextModification"},
		Events: []Event{preToolUse},
		Tools: []Tool{
			{Name: "run_commands", Kind: Shell},
			{Name: "search_codebase", Kind: Grep},
			{Name: "read_files", Kind: Read, MaxLines: 2000},
		},
		Sign:                "taskId",
		PowerShellOnWindows: true,
	},
	{Name: "opencode", Format: "opencode", Reply: pluginReply, Events: pluginEvents, Tools: openCodeTools},
	{Name: "kilo", Format: "kilo", Reply: pluginReply, Events: pluginEvents, Tools: openCodeTools},
	{
		Name: "pi", Format: "pi", Reply: pluginReply, Events: pluginEvents,
		Tools: []Tool{
			{Name: "bash", Kind: Shell},
			{Name: "grep", Kind: Grep},
			{Name: "find", Kind: Glob},
			{Name: "read", Kind: Read, MaxLines: 2000},
			{Name: "powershell", Kind: PowerShell},
		},
	},
	{
		Name: "qwen", Format: "qwen", Reply: Reply{Nested: true},
		// It drops text from PreToolUse, and its own subagents drop that from SubagentStart.
		Events: []Event{postToolUse, sessionStart},
		Tools: []Tool{
			{Name: "run_shell_command", Kind: Shell},
			{Name: "grep_search", Kind: Grep},
			{Name: "glob", Kind: Glob},
			{Name: "read_file", Kind: Read, MaxLines: 1000, OffsetFromZero: true},
		},
		MatchesPart: true,
	},
	{
		Name: "devin", Format: "devin", Reply: Reply{Nested: true},
		Events: []Event{postToolUse, sessionStart, {Name: "PostCompaction", When: AfterCompaction}},
		Tools: []Tool{
			{Name: "exec", Kind: Shell},
			{Name: "grep", Kind: Grep},
			{Name: "glob", Kind: Glob},
			{Name: "read", Kind: Read},
		},
		MatchesPart: true,
		Guest:       Guest{Of: "claude-code", Variable: "DEVIN_PROJECT_DIR"},
		DirVariable: "DEVIN_PROJECT_DIR",
		ReadsRules:  true,
	},
}
