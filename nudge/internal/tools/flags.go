package tools

import (
	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
)

// A tool is a program that takes flags, a pattern and paths. Flags that start with
// --no, and long ones with an attached value, need a row only if they matter.
type tool struct {
	names      wordlist.List
	flags      flags
	syntax     pattern.Dialect
	recurse    bool // it enters folders unasked
	stdin      bool // it prefers a pipe to the working directory
	revisions  bool // an operand may be a git revision
	typeFlags  bool // any other long flag is a file type, as in --go
	commaLists bool // one flag may give several globs or types, as in -t go,py
}

var searchTools = []tool{
	{names: "rg", flags: rgFlags, recurse: true, stdin: true},
	{names: "grep", flags: grepFlags, syntax: pattern.Basic},
	{names: "egrep", flags: grepFlags, syntax: pattern.Extended},
	{names: "fgrep", flags: grepFlags, syntax: pattern.Fixed},
	{names: "ugrep ug ugrep+ ug+", flags: ugrepFlags, syntax: pattern.Extended, recurse: true, stdin: true, commaLists: true},
	{names: "ack", flags: ackFlags, recurse: true, stdin: true, typeFlags: true},
	{names: "ag", flags: agFlags, recurse: true, stdin: true, typeFlags: true},
	{names: "fd fdfind", flags: fdFlags, syntax: pattern.FileRegexp, recurse: true},
}

// A role is what a flag means for the search.
type role uint8

type flags = getopt.Table[role]

const (
	harmless role = iota
	basic
	extended
	fixed
	perl
	glob
	searchPattern
	searchPath
	chdir
	include       // the value is a glob of the files to search
	includeRegexp // the same, as a regular expression
	exclude       // the value is a glob of files to leave out
	fileList      // the value is a file that lists those to search; without one, or with -, the input does
	extension
	fileType  // the value is a language
	entryType // the value is f for files, d for folders, and so on
	trailing  // the lines after a match are printed
	recursive
	execute      // the rest is a command to run on each file
	tally        // it counts, or only sets the exit status
	unanswerable // it inverts, extracts, replaces, or reads patterns from a file
	listFiles    // it searches nothing, and lists the files that it would
	noSearch

	// Only cmdlets have these.
	namesOnly  // it puts out text, and not the files themselves
	firstMatch // it stops at each file's first match
	givenText  // the value is searched, and no file
)

var syntaxes = [...]pattern.Dialect{basic: pattern.Basic, extended: pattern.Extended, fixed: pattern.Fixed, perl: pattern.Perl, glob: pattern.Glob}

var rgFlags = flags{
	{harmless, "-n -i -l -S -w -a -b -H -I -L -N -p -P -s -u -U -x -z -0 -. -B= -d= -E= -j= -m= -M= -T="},
	{include, "-g= --glob= --iglob="},
	{exclude, "-G= --glob-not="},
	{fileList, "--in= --in0="},
	{trailing, "-A= -C= --after-context= --context="},
	{searchPattern, "-e= --regexp="},
	{fileType, "-t= --type="},
	{fixed, "-F --fixed-strings"},
	{perl, "--no-fixed-strings"},
	{tally, "-c -q --count --count-matches --quiet"},
	{unanswerable, "-o -v -f= -r= --file= --files-without-match --invert-match --only-matching --passthru --passthrough --replace="},
	{listFiles, "--files"},
	{noSearch, "-h -V --generate= --help --pcre2-version --type-list --version"},
	{harmless, `--auto-hybrid-regex --before-context= --binary --block-buffered --byte-offset --case-sensitive
		--color= --colors= --column --context-separator= --crlf --debug --dfa-size-limit= --encoding= --engine=
		--field-context-separator= --field-match-separator= --files-with-matches --follow --glob-case-insensitive
		--heading --hidden --hostname-bin= --hyperlink-format= --ignore --ignore-case --ignore-file=
		--ignore-file-case-insensitive --include-zero --json --line-buffered --line-number --line-regexp
		--max-bytes= --max-columns= --max-columns-preview --max-count= --max-depth= --max-filesize= --maxdepth= --mmap
		--multiline --multiline-dotall --null --null-data --one-file-system --path-separator= --pcre2 --pre=
		--pre-glob= --pretty --regex-size-limit= --search-zip --smart-case --sort= --sort-files --sortr= --stats
		--stop-on-nonmatch --text --threads= --trace --trim --type-add= --type-clear= --type-not= --unrestricted
		--vimgrep --with-filename --word-regexp`},
}

var grepFlags = flags{
	{harmless, "-n -i -l -w -a -b -h -H -I -s -T -u -U -x -y -z -Z -B= -D= -m="},
	{recursive, "-r -R -d= --directories= --recursive --dereference-recursive"},
	{unanswerable, "-L -o -v -f= --file= --files-without-match --invert-match --only-matching"},
	{extended, "-E --extended-regexp"},
	{trailing, "-A= -C= -NUM --after-context= --context="},
	{include, "--include="},
	{searchPattern, "-e= --regexp="},
	{basic, "-G --basic-regexp"},
	{fixed, "-F --fixed-strings"},
	{perl, "-P --perl-regexp"},
	{tally, "-c -q --count --quiet --silent"},
	{noSearch, "-V --help --version"},
	{harmless, `--before-context= --binary --binary-files= --byte-offset --color --colour --devices=
		--exclude= --exclude-dir= --exclude-from= --files-with-matches --group-separator= --ignore-case
		--initial-tab --label= --line-buffered --line-number --line-regexp --max-count= --null --null-data --text
		--with-filename --word-regexp`},
}

// ugrep takes grep's flags, after these of its own.
var ugrepFlags = append(flags{
	{harmless, `-NUM -r -R -j -k -p -S -Y -. -+ -@ -J= -K= -N= --all --break --column-number --config --csv --depth= --dotall
		--heading --hidden --ignore-binary --ignore-files --index --jobs= --json --max-files= --max-size= --pretty --range=
		--smart-case --sort --stats --tabs --tree --width`},
	{include, "-g= --glob= --iglob="},
	{extension, "-O= --file-extension="},
	{fileType, "-t= --file-type="},
	{fileList, "--from="},
	{unanswerable, "-% -y -Q? -Z? --and --andnot --any-line --bool --format= --fuzzy --not --passthru --query --replace="},
}, grepFlags...)

// So does git grep.
var gitGrepFlags = append(flags{
	{trailing, "-W --function-context"},
	{unanswerable, "-O? --all-match --and --not --open-files-in-pager"},
	{harmless, `-p --break --cached --column --exclude-standard --ext-grep --full-name --heading --max-depth= --name-only
		--or --recurse-submodules --show-function --textconv --threads= --untracked`},
}, grepFlags...)

var ackFlags = flags{
	{harmless, "-i -l -w -1 -h -H -I -k -n -P -r -R -s -S -B# -p# -m= -T="},
	{searchPattern, "--match="},
	{fileType, "-t= --type="},
	{fixed, "-Q --literal"},
	{trailing, "-A# -C# --after-context# --context#"},
	{tally, "-c --count"},
	{fileList, "-x --files-from="},
	{unanswerable, "-g -L -o -v --files-without-matches --invert-match --output= --passthru"},
	{noSearch, "-f --create-ackrc --dump --help --help-colors --help-rgb-colors --help-types --man --version"},
	{harmless, `--ackrc= --before-context# --break --color --color-colno= --color-filename= --color-lineno=
		--color-match= --colour --column --env --files-with-matches --filter --flush --follow --group --heading
		--ignore-ack-defaults --ignore-case --ignore-dir= --ignore-directory= --ignore-file= --known-types
		--max-count= --noignore-dir= --noignore-directory= --pager= --print0 --proximate# --range-end=
		--range-start= --recurse --show-types --smart-case --sort-files --type-add= --type-del= --type-set=
		--underline --with-filename --word-regexp`},
}

var agFlags = flags{
	{harmless, "-i -l -w -0 -a -D -f -H -n -r -R -s -S -t -u -U -z -B# -m= -p= -W="},
	{includeRegexp, "-G= --file-search-regex="},
	{fixed, "-F -Q --fixed-strings --literal"},
	{trailing, "-A# -C# --after# --context#"},
	{tally, "-c --count --stats-only"},
	{unanswerable, "-L -o -v -g= --filename-pattern= --files-without-matches --invert-match --only-matching --passthrough --passthru"},
	{noSearch, "-h -V --help --list-file-types --version"},
	{harmless, `--ackmate --all-text --all-types --before# --break --case-sensitive --color --color-line-number=
		--color-match= --color-path= --column --debug --depth= --filename --files-with-matches --follow --group
		--heading --hidden --ignore= --ignore-case --ignore-dir= --max-count= --null --numbers --one-device --pager=
		--path-to-ignore= --print-all-files --print-long-lines --print0 --recurse --search-binary --search-zip
		--silent --skip-vcs-ignores --smart-case --stats --unrestricted --vimgrep --width= --word-regexp --workers=`},
}

var fdFlags = flags{
	{harmless, "-0 -1 -a -H -i -I -l -L -p -s -u -c= -d= -E= -j= -o= -S="},
	{extension, "-e= --extension="},
	{entryType, "-t= --type="},
	{glob, "-g --glob"},
	{perl, "-F --fixed-strings --regex"},
	{searchPath, "--search-path="},
	{chdir, "-C= --base-directory="},
	{execute, "-x -X --exec --exec-batch"},
	{tally, "-q --has-results --quiet"},
	{noSearch, "-h -V --help --version"},
	{harmless, `--absolute-path --and= --batch-size= --case-sensitive --changed-before= --changed-within= --color=
		--exact-depth= --exclude= --follow --format= --full-path --hidden --hyperlink --ignore-case --ignore-file=
		--list-details --max-depth= --max-results= --min-depth= --one-file-system --owner= --path-separator=
		--print0 --prune --show-errors --size= --strip-cwd-prefix --threads= --unrestricted`},
}
