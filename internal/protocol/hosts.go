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
var openCodeTools = []string{"bash", "shell", "grep", "glob", "read"}

// Hosts is the table. Where the sender of a payload isn't known, the first row that
// has the tool, the event or the variable counts.
var Hosts = []Host{
	{
		Name: "claude-code", Format: "claude-code", Reply: Reply{Nested: true},
		Events:      []Event{preToolUse, sessionStart, subagentStart},
		OtherEvents: []Event{postToolUse, {Name: "UserPromptSubmit", When: SessionStart}, preCompact},
		Tools:       []string{"Bash", "Grep", "Glob", "Read", "PowerShell"}, // on Windows, Bash is Git Bash
		KeepsPrimer: true,
	},
	{
		Name: "gemini", Format: "gemini", Reply: Reply{Nested: true},
		// It drops text from BeforeTool. PreCompress fires before every request, so it
		// doesn't tell of a compaction.
		Events:              []Event{{Name: "AfterTool", When: ToolUse}, sessionStart},
		OtherEvents:         []Event{{Name: "BeforeAgent", When: SessionStart}},
		Tools:               []string{"run_shell_command", "grep_search", "glob", "read_file"},
		Reads:               Reads{MaxLines: 2000, OffsetFromZero: true}, // earlier versions took an offset
		MatchesPart:         true,
		PowerShellOnWindows: true,
	},
	{
		Name: "cursor", Format: "cursor", Reply: Reply{Key: "additional_context"},
		Events: []Event{
			{Name: "sessionStart", When: SessionStart},
			{Name: "postToolUse", When: ToolUse},
		},
		Tools:               []string{"Shell", "Grep", "Read"},
		Reads:               Reads{SizeKey: "content_length"},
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
		Tools:               []string{"bash", "grep", "rg", "glob", "view", "powershell"},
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
		Events:              []Event{postToolUse, sessionStart, subagentStart, preCompact},
		Tools:               []string{"run_in_terminal", "grep_search", "file_search", "read_file"},
		Reads:               Reads{MaxLines: 2000},
		PowerShellOnWindows: true,
	},
	{
		Name: "codex", Format: "codex", Reply: Reply{Nested: true},
		Events: []Event{preToolUse, sessionStart, subagentStart},
		Tools:  []string{"Bash"},
		Sign:   "turn_id",
		// It runs Claude Code's plugins. Copilot sets this variable too, and so comes first.
		Guest:               Guest{Of: "claude-code", Variable: "PLUGIN_ROOT"},
		KeepsPrimer:         true,
		PowerShellOnWindows: true,
	},
	{
		// The CLI sends tool_call, and the editor extension preToolUse. The primer is in a rules file.
		Name: "cline", Format: "cline", Reply: Reply{Key: "contextModification"},
		Events:              []Event{preToolUse},
		Tools:               []string{"run_commands", "search_codebase", "read_files"},
		Reads:               Reads{MaxLines: 2000},
		Sign:                "taskId",
		PowerShellOnWindows: true,
	},
	{Name: "opencode", Format: "opencode", Reply: pluginReply, Events: pluginEvents, Tools: openCodeTools, Reads: Reads{MaxLines: 2000}},
	{Name: "kilo", Format: "kilo", Reply: pluginReply, Events: pluginEvents, Tools: openCodeTools, Reads: Reads{MaxLines: 2000}},
	{
		Name: "pi", Format: "pi", Reply: pluginReply, Events: pluginEvents,
		Tools: []string{"bash", "grep", "find", "read", "powershell"},
		Reads: Reads{MaxLines: 2000},
	},
	{
		Name: "qwen", Format: "qwen", Reply: Reply{Nested: true},
		// It drops text from PreToolUse, and its own subagents drop that from SubagentStart.
		Events:      []Event{postToolUse, sessionStart},
		Tools:       []string{"run_shell_command", "grep_search", "glob", "read_file"},
		Reads:       Reads{MaxLines: 1000, OffsetFromZero: true},
		MatchesPart: true,
	},
	{
		Name: "devin", Format: "devin", Reply: Reply{Nested: true},
		Events:      []Event{postToolUse, sessionStart, {Name: "PostCompaction", When: AfterCompaction}},
		Tools:       []string{"exec", "grep", "glob", "read"},
		MatchesPart: true,
		Guest:       Guest{Of: "claude-code", Variable: "DEVIN_PROJECT_DIR"},
		DirVariable: "DEVIN_PROJECT_DIR",
		ReadsRules:  true,
	},
}
