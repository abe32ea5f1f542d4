package nudge

// A Reason says why a call gets silence. Its value is a stable code.
type Reason string

// The reasons, with examples. [Reason.Text] spells each out.
const (
	NoSearch      Reason = "no-search"      // ls
	BadSyntax     Reason = "bad-syntax"     // rg "Foo
	TooLarge      Reason = "too-large"      // past a limit
	Unreadable    Reason = "unreadable"     // rg "$name"
	Filter        Reason = "filter"         // go test | grep FAIL
	History       Reason = "history"        // git grep Foo main
	Consumed      Reason = "consumed"       // rg Foo | wc -l
	Unanswerable  Reason = "unanswerable"   // rg -c Foo
	Outside       Reason = "outside"        // rg Foo /usr
	Unindexed     Reason = "unindexed"      // rg Foo node_modules
	NotSource     Reason = "not-source"     // rg Foo README.md
	NamedFiles    Reason = "named-files"    // rg Foo a.go
	NotSymbol     Reason = "not-symbol"     // rg 'not found'
	Doubtful      Reason = "doubtful"       // rg MAX_SIZE
	Generated     Reason = "generated"      // rg Foo api.pb.go
	UnsafePath    Reason = "unsafe-path"    // the command would need a path that a note may not show
	RelativeDir   Reason = "relative-dir"   // a [Disk] is given, and Dir is "src"
	UnknownLength Reason = "unknown-length" // cat a.go, without a [Disk]
	Short         Reason = "short"          // head a.go
	NoOutline     Reason = "no-outline"     // cat missing.go
	Ignored       Reason = "ignored"        // from [Ignore.Apply]
)

// These come from [Pace.Next].
const (
	NotInIndex  Reason = "not-in-index"
	Unconfirmed Reason = "unconfirmed"
	ListsUses   Reason = "lists-uses"
	UsingCymbal Reason = "using-cymbal"
	Fallback    Reason = "fallback"
	Repeated    Reason = "repeated"
	BackingOff  Reason = "backing-off"
)

// These say why cymbal can't serve a project. See [Obstacle].
const (
	NoCymbal       Reason = "no-cymbal"
	NoGit          Reason = "no-git"
	HomeRepository Reason = "home-repository"
	NoLanguage     Reason = "no-language"
	Sandbox        Reason = "sandbox"
	CorruptIndex   Reason = "corrupt-index"
)

// These come from the engine in package integrations/live.
const (
	Mode         Reason = "mode"
	NoRepository Reason = "no-repository"
	Unpaced      Reason = "unpaced"
	Twin         Reason = "twin"
	Elsewhere    Reason = "elsewhere"
	Unheard      Reason = "unheard"
	HasPrimer    Reason = "has-primer"
)

var reasonTexts = []struct {
	reason Reason
	text   string
}{
	{NoSearch, "there is no search in it"},
	{BadSyntax, "the line has a syntax error, or PowerShell that is not read"},
	{TooLarge, "it is past a size limit (1 KiB for a pattern or a path, or about 1,000 paths)"},
	{Unreadable, "it depends on a variable, a list of files or a flag of unknown meaning"},
	{Filter, "it filters its input and searches no files"},
	{History, "an operand may be a git revision (after --, it would be a path)"},
	{Consumed, "a program or a file takes its output, or a filter cuts it short"},
	{Unanswerable, "it counts, inverts, extracts or replaces, which cymbal doesn't"},
	{Outside, "it looks outside the project"},
	{Unindexed, "it looks in a folder that cymbal doesn't index"},
	{NotSource, "it looks at files that hold no symbols"},
	{NamedFiles, "it names its files, so the agent knows where to look"},
	{NotSymbol, "its pattern reads as text, a keyword or a stock word, or has over six alternatives"},
	{Doubtful, "an upper-case name is as likely an environment variable as a symbol"},
	{Generated, "it looks at generated code, which cymbal doesn't index"},
	{UnsafePath, "the command would need a path that is not safe to show the model"},
	{RelativeDir, "the working directory is not an absolute path"},
	{UnknownLength, "only a live hook knows how long the file is"},
	{Short, "the call reads no more than 8 KB of source"},
	{NoOutline, "the file is missing, or cymbal has no useful outline of it"},
	{Ignored, "the settings ignore its path or its names"},
	{NotInIndex, "cymbal's index has no answer that fits the search"},
	{Unconfirmed, "only an up-to-date index could confirm that a command answers it"},
	{ListsUses, "it lists calls or imports, of which cymbal would miss some"},
	{UsingCymbal, "the agent has lately run cymbal"},
	{Fallback, "the agent has just asked cymbal about this name"},
	{Repeated, "the agent has had this suggestion already"},
	{BackingOff, "the last note was ignored, so this call is let pass"},
	{NoCymbal, "cymbal is not on PATH"},
	{NoGit, "cymbal needs a git repository, and this checkout has no .git of its own"},
	{HomeRepository, "the only repository is the home folder, all of which cymbal would index"},
	{NoLanguage, "cymbal reads none of the project's files"},
	{Sandbox, "the host's sandbox keeps cymbal from writing its index"},
	{CorruptIndex, "cymbal's index is corrupt"},
	{Mode, "the mode is off, or allows only the primer"},
	{NoRepository, "this folder is in no repository"},
	{Unpaced, "the session's state can't be saved, so notes couldn't be paced"},
	{Twin, "another install of the hook has just answered this event"},
	{Elsewhere, "the host's own hook or rules file gives this text"},
	{Unheard, "no text can reach the model at this event"},
	{HasPrimer, "the session's history has the primer"},
}

// Text returns the reason as a clause for a person to read.
func (r Reason) Text() string {
	for _, row := range reasonTexts {
		if row.reason == r {
			return row.text
		}
	}
	return string(r)
}
