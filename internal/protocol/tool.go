package protocol

import "github.com/cymbal-hook/cymbal-hook/internal/wordlist"

// A Tool is one of a host's tools.
type Tool struct {
	Name string
	Kind Kind
	// Example is the JSON arguments of a call. It searches for FindUser, or reads
	// lines 11 to 310 of user.go.
	Example string

	// The rest is for read tools.

	// MaxLines is how many lines it prints if the call sets no limit. Zero means all.
	MaxLines int
	// OffsetFromZero is set if the offset of the first line is 0, and not 1.
	OffsetFromZero bool
	// SizeKey is set if hooks aren't told the range. It is the key in the tool's
	// output that has the number of bytes printed.
	SizeKey string
}

// A Kind says what a tool does, and so which arguments it has.
type Kind string

// The kinds.
const (
	Shell      Kind = "shell"
	PowerShell Kind = "powershell"
	Grep       Kind = "grep"
	Glob       Kind = "glob"
	Read       Kind = "read"
)

// What hosts call the arguments of a shell tool. Each list has synonyms, and the first
// that is set counts.
const (
	CommandArg  wordlist.List = "command cmd"
	CommandsArg wordlist.List = "commands"
	WordsArg    wordlist.List = "args"
	WorkdirArg  wordlist.List = "workdir cwd working_directory dir_path directory"
)

// The arguments of a grep or glob tool.
const (
	PatternArg  wordlist.List = "pattern glob_pattern regex query"
	PatternsArg wordlist.List = "queries"
	PlacesArg   wordlist.List = "path paths dir_path file_path target_directory"
	GlobsArg    wordlist.List = "glob include include_pattern includePattern file_pattern"
	TypesArg    wordlist.List = "type"
	ContextArg  wordlist.List = "-A -C context after"
	ModeArg     wordlist.List = "output_mode"
	FixedArg    wordlist.List = "literal fixed_strings"
	RegexpArg   wordlist.List = "isRegexp"
)

// The arguments of a read tool.
const (
	FileArg   wordlist.List = "file_path filePath path absolute_path"
	FilesArg  wordlist.List = "files"
	OffsetArg wordlist.List = "offset"
	LimitArg  wordlist.List = "limit"
	FirstArg  wordlist.List = "start_line startLine"
	LastArg   wordlist.List = "end_line endLine"
	RangeArg  wordlist.List = "view_range" // [first, last], where -1 is the end of the file
)

// CommonTools are names that no host in the table has, but that other agents use.
var CommonTools = []Tool{
	{Name: "run", Kind: Shell},
	{Name: "terminal", Kind: Shell},
	{Name: "run_command", Kind: Shell},
	{Name: "pwsh", Kind: PowerShell},
}
