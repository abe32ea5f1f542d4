// Package getopt reads another program's arguments the way that program would,
// given a table of its flags.
package getopt

import (
	"fmt"
	"iter"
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
	Switch                // from [Bind], a parameter that needs no value
)

// An Arg is one flag with its value, or one operand.
type Arg[R any] struct {
	Kind  Kind
	Role  R      // of a Flag
	Value string // a Flag's value; otherwise the whole word
	Index int    // of the word that Value is from
}

// Scan yields the arguments in order, with clusters such as -nA3 taken apart.
// Flags may follow operands; to read POSIX-style, stop at the first operand.
func Scan[R any, W fmt.Stringer](table Table[R], words []W) iter.Seq[Arg[R]] {
	return func(yield func(Arg[R]) bool) {
		s := scanner[R, W]{table: table, words: words}
		for s.index < len(words) {
			if !yield(s.next()) {
				return
			}
		}
	}
}

type scanner[R any, W fmt.Stringer] struct {
	table   Table[R]
	words   []W
	index   int
	cluster string // the short flags left in words[index]
	ended   bool   // "--" has been seen
}

func (s *scanner[R, W]) next() Arg[R] {
	word := s.words[s.index].String()
	switch {
	case s.cluster != "":
		return s.short(s.cluster)
	case s.ended || len(word) < 2 || word[0] != '-':
		return s.whole(Operand)
	case word == "--":
		s.ended = true
		return s.whole(Separator)
	case word[1] != '-':
		return s.short(word[1:])
	}
	name, value, attached := strings.Cut(word, "=")
	role, mark, ok := s.table.Lookup(name)
	if !ok {
		return s.whole(Unlisted)
	}
	return s.flag(role, mark, value, attached)
}

func (s *scanner[R, W]) short(cluster string) Arg[R] {
	name, rest := "-"+cluster[:1], cluster[1:]
	if digits := strings.TrimLeft(cluster, "0123456789"); digits != cluster {
		if _, _, ok := s.table.Lookup("-NUM"); ok {
			name, rest = "-NUM", digits
		}
	}
	role, mark, ok := s.table.Lookup(name)
	s.cluster = ""
	switch {
	case !ok:
		return s.whole(Unlisted)
	case mark == 0 && rest != "":
		s.cluster = rest
		return Arg[R]{Role: role, Index: s.index}
	}
	return s.flag(role, mark, rest, rest != "")
}

// flag ends the current word, and takes the next one too if it is the value.
func (s *scanner[R, W]) flag(role R, mark byte, value string, attached bool) Arg[R] {
	more := s.index+1 < len(s.words)
	switch {
	case attached:
	case mark == '=' && !more:
		return s.whole(Unlisted)
	case mark == '=', mark == '#' && more && isNumber(s.words[s.index+1].String()):
		s.index++
		value = s.words[s.index].String()
	}
	s.index++
	return Arg[R]{Role: role, Value: value, Index: s.index - 1}
}

func (s *scanner[R, W]) whole(kind Kind) Arg[R] {
	s.index++
	return Arg[R]{Kind: kind, Value: s.words[s.index-1].String(), Index: s.index - 1}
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
