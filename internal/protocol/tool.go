package protocol

// A Tool is one of a host's tools.
type Tool struct {
	Name string
	Kind Kind

	// The rest is for read tools.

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

// CommonTools are names that no host in the table has, but that other agents use.
var CommonTools = []Tool{
	{Name: "run", Kind: Shell},
	{Name: "terminal", Kind: Shell},
	{Name: "run_command", Kind: Shell},
	{Name: "pwsh", Kind: PowerShell},
}
