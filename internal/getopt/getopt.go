// Package getopt reads another program's arguments the way that program would,
// given a table of its flags.
package getopt

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Table gives each of a program's flags a role. A row lists the flags that share
// one, such as "-e= --regexp=". A suffix says how a flag takes its value:
//
//	=  attached, or in the next word
//	?  attached, or not at all
//	#  attached, in the next word if that is a number, or not at all
//
// "-NUM" stands for a dash and digits.
type Table[R any] []struct {
	Role  R
	Flags wordlist.List
}

// Kind is what an [Arg] is.
type Kind uint8

// The kinds of argument.
const (
	Flag      Kind = iota // a flag in the table
	Unlisted              // any other flag, or one whose value is missing
	Operand               // not a flag
	Separator             // the first "--"
)

// An Arg is one flag with its value, or one operand.
type Arg[R any] struct {
	Kind  Kind
	Role  R      // of a Flag
	Value string // a Flag's value; otherwise the whole word
	Index int    // of the word that Value is from
}

// Scan returns the arguments in order, with clusters such as -nA3 taken apart.
// Flags may follow operands; to read POSIX-style, stop at the first operand.
func Scan[R any, W fmt.Stringer](table Table[R], words []W) (args []Arg[R]) {
	ended := false // "--" has been seen
	for i, cluster := 0, ""; i < len(words); {
		word := words[i].String()
		arg := Arg[R]{Kind: Unlisted, Value: word}
		switch {
		case ended || len(word) < 2 || word[0] != '-':
			arg.Kind = Operand
		case word == "--":
			arg.Kind, ended = Separator, true
		default:
			name, value, attached := table.cutFlag(word, cluster)
			role, mark, ok := table.Lookup(name)
			hasNext := i+1 < len(words)
			cluster = ""
			switch {
			case !ok, mark == '=' && !attached && !hasNext:
			case mark == 0 && word[1] != '-':
				arg, cluster = Arg[R]{Role: role}, value
			case !attached && hasNext && (mark == '=' || mark == '#' && isNumber(words[i+1].String())):
				i++
				arg = Arg[R]{Role: role, Value: words[i].String()}
			default:
				arg = Arg[R]{Role: role, Value: value}
			}
		}
		arg.Index = i
		args = append(args, arg)
		if cluster == "" {
			i++
		}
	}
	return args
}

// cutFlag splits the next flag of a word from what is attached to it. The cluster, if there
// is one, is the short flags that are left in the word.
func (t Table[R]) cutFlag(word, cluster string) (name, rest string, attached bool) {
	if word[1] == '-' {
		return strings.Cut(word, "=")
	}
	cluster = cmp.Or(cluster, word[1:])
	if rest := strings.TrimLeft(cluster, "0123456789"); rest != cluster {
		if _, _, ok := t.Lookup("-NUM"); ok {
			return "-NUM", rest, rest != ""
		}
	}
	return "-" + cluster[:1], cluster[1:], len(cluster) > 1
}

// Lookup returns the role and the suffix of one flag, for programs such as find
// whose arguments are not getopt's.
func (t Table[R]) Lookup(name string) (role R, mark byte, ok bool) {
	for _, row := range t {
		if mark, ok := row.Flags.Find(name, "=?#"); ok {
			return row.Role, mark, true
		}
	}
	return role, 0, false
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
