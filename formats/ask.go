package formats

// ShellTool returns Bash or PowerShell if Claude Code itself is about to run a line with that
// tool, and otherwise "". Other hosts run its hooks too, and may read [Ask] as a refusal.
func (f Format) ShellTool(p Payload, getenv func(string) string) string {
	if f == ClaudeCode && p.Event == "PreToolUse" && (p.tool == "Bash" || p.tool == "PowerShell") && f.Caller(p, getenv) == f {
		return p.tool
	}
	return ""
}

// Ask returns the reply that makes Claude Code ask the user before it runs the line. It is
// the only permission decision that we send, and only to take back what our own rule allowed.
func Ask(reason string) []byte {
	return encode(map[string]any{"hookSpecificOutput": map[string]string{
		"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "cymbal-hook: " + reason,
	}})
}
