package protocol

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Tool is one of a host's tools.
type Tool struct {
	Name string
	Kind Kind
	Reads
}

// Reads says how a host's read tool counts.
type Reads struct {
	// MaxLines is how many lines it prints if the call sets no limit. Zero means all.
	MaxLines int
	// OffsetFromZero is set if the offset of the first line is 0, and not 1.
	OffsetFromZero bool
	// SizeKey is set if hooks aren't told the range. It is the key in the tool's
	// output that has the number of bytes printed.
	SizeKey string
}

// A Kind says what a tool does. Users know it as formats.ToolKind.
type Kind string

// The kinds.
const (
	Shell      Kind = "shell"
	PowerShell Kind = "powershell"
	Grep       Kind = "grep"
	Glob       Kind = "glob"
	Read       Kind = "read"
)

// kinds has the names of the tools, in lower case. No two hosts use one name for different kinds.
// Those that no host lists are from transcripts, earlier versions and other agents.
var kinds = [...]struct {
	kind  Kind
	names wordlist.List
}{
	{Shell, `bash shell exec run terminal run_command run_commands run_shell_command run_in_terminal run_terminal_cmd
		exec_command execute_command shell_command local_shell`},
	{PowerShell, "powershell pwsh"},
	{Grep, "grep rg grep_search search_codebase search_file_content search_files"},
	{Glob, "glob find file_search"},
	{Read, "read view read_file read_files"},
}

// FindTool looks up a name, in any letter case. An unknown tool has no kind. A read tool counts
// as the sender's does, or else as that of the first host that has it. The sender may be nil.
func FindTool(sender *Host, name string) Tool {
	tool := Tool{Name: name}
	for _, row := range kinds {
		if row.names.Has(strings.ToLower(name)) {
			tool.Kind = row.kind
		}
	}
	hasTool := func(h *Host) bool {
		return h != nil && slices.ContainsFunc(h.Tools, func(own string) bool { return strings.EqualFold(own, name) })
	}
	if !hasTool(sender) {
		sender = Find(hasTool)
	}
	if sender != nil {
		tool.Reads = sender.Reads
	}
	return tool
}
