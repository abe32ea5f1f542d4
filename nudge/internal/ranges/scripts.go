package ranges

import "strings"

// Quiet starts a sed script that prints only what it says to, as with sed -n.
const Quiet = "#n\n"

// Sed reads a script of numbered commands: 10,20p under [Quiet], or else 20q or 10,20!d.
func Sed(script string) (all []Range) {
	script, quiet := strings.CutPrefix(script, Quiet)
	quit := 0
	for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return r == ';' || r == '\n' }) {
		command = strings.ReplaceAll(command, " ", "")
		if line, ok := strings.CutSuffix(command, "q"); ok && Number(line) > 0 {
			quit = Least(quit, Number(line))
			continue
		}
		address, ok := strings.CutSuffix(command, "p")
		if !quiet {
			address, ok = strings.CutSuffix(command, "!d")
		}
		r, isRange := between(address, ",", "$")
		// Without -n, a second !d would take from the first's lines and not add to them.
		all = append(all, r)
		if !ok || !isRange && address != "" || len(all) > maxRanges || !quiet && len(all) > 1 {
			return nil
		}
	}
	if !quiet && all == nil && quit > 0 {
		return []Range{{Last: quit}}
	}
	return until(all, quit)
}

// SedOnlyPrints reports whether a sed script has nothing but addresses and the commands
// that pick and rewrite lines. Others may write a file, or run a command.
func SedOnlyPrints(script string) bool {
	var delimiter byte
	parts := 0 // how many delimiters are still to come
	for i := 0; i < len(script); i++ {
		switch c := script[i]; {
		case parts > 0 && c == '\\':
			i++
		case parts > 0 && c == delimiter:
			parts--
		case parts > 0:
		case c == '/':
			delimiter, parts = c, 1
		case c == 's' && i+1 < len(script):
			i++
			delimiter, parts = script[i], 2
		case strings.IndexByte("0123456789,;$!+~{} \n=dgInNpqQ", c) < 0:
			return false
		}
	}
	return true
}

// until drops the lines after the one at which a script quits, if it does.
func until(all []Range, quit int) (kept []Range) {
	for _, r := range all {
		if quit == 0 || r.First <= quit {
			r.Last = Least(r.Last, quit)
			kept = append(kept, r)
		}
	}
	return kept
}

// Awk reads a program of one rule that prints whole lines by NR, such as
// NR>=10 && NR<=20 {print NR, $0}. A second rule may only exit.
func Awk(program string) (all []Range) {
	program = strings.ReplaceAll(strings.Join(strings.Fields(program), ""), "FNR", "NR")
	condition, action, hasAction := strings.Cut(program, "{")
	action, rest, _ := strings.Cut(action, "}")
	action = strings.TrimSuffix(action, ";")
	printsLine := action == "print" || strings.HasPrefix(action, "print") && strings.Contains(action, "$0") &&
		!strings.ContainsAny(action, ">|;") && !strings.Contains(action, "($0") && !strings.Contains(action, "system")
	stop, exits := strings.CutSuffix(rest, "{exit}")
	after, isKnown := awkCondition(stop)
	if hasAction && !printsLine || rest != "" && (!exits || !isKnown || after.First == 0) || program == "" {
		return nil
	}
	if condition == "" || condition == "1" {
		return until([]Range{{}}, after.First)
	}
	for choice := range strings.SplitSeq(condition, "||") {
		r, ok := awkCondition(strings.Trim(choice, "()"))
		all = append(all, r)
		if !ok || len(all) > maxRanges {
			return nil
		}
	}
	return until(disjoint(all), after.First)
}

// awkCondition reads NR==10,NR==20, or comparisons of NR that are joined by &&.
func awkCondition(condition string) (r Range, ok bool) {
	if strings.Contains(condition, ",") {
		return between(strings.TrimPrefix(condition, "NR=="), ",NR==", ",")
	}
	var bounds []Bound
	for term := range strings.SplitSeq(condition, "&&") {
		comparison, isOfNR := strings.CutPrefix(term, "NR")
		number := strings.TrimLeft(comparison, "<=>")
		if !isOfNR || Number(number) == 0 {
			return r, false
		}
		bounds = append(bounds, Bound{Operator: strings.TrimSuffix(comparison, number), Line: Number(number)})
	}
	return within(bounds)
}
