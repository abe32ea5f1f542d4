package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

func qwen(s site) Setup {
	// The shell is named because on Windows it would otherwise be cmd.
	hooks := target.Settings{Host: "qwen", Path: s.Settings("qwen"), Comments: true, Entry: target.Entry{Shell: "bash"}}
	if s.Windows && !s.IsCommitted() {
		hooks.Entry.Shell = "powershell"
	}
	const how = "add `\"run_shell_command(cymbal *)\"` to permissions.allow in its settings.json"
	layers := s.Layers("qwen")
	return Setup{
		Hooks:    targets{hooks},
		Advice:   inProject(s, "Qwen Code runs a project's hooks only in folders that you trust, and on Windows they need bash on PATH"),
		Problems: append(switchedOff(s, layers, "disableAllHooks", true), asksFirst("Qwen Code", how, layers.Items("permissions.allow"))...),
	}
}
