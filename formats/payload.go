package formats

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Payload is what a host tells a hook, whichever host it is.
type Payload struct {
	Event   string // as the host spells it, such as "PreToolUse"
	Source  string // why a session starts, such as "resume" or "compact"
	Moment  Moment // what Event and Source come to
	Session string
	Agent   string // the subagent within the session, if any
	Dir     string // the agent's working directory
	// PermissionMode is as the host spells it, such as "bypassPermissions".
	PermissionMode string

	// Calls are the shell commands, searches and reads in a tool call. There may be several.
	Calls []nudge.Call

	signedBy *protocol.Host // the host whose own key is in the payload, or nil
	sender   *protocol.Host // the best guess, which also uses the environment, the tool and the format
	tool     string         // the tool's name, as it was sent
}

// DefaultDir gives the payload and its calls a working directory, if the host gave none.
func (p *Payload) DefaultDir(dir string) {
	p.Dir = cmp.Or(p.Dir, dir)
	// The directory tells the system. Ours may be another, as when a transcript is read.
	powerShell := p.sender != nil && p.sender.PowerShellOnWindows && p.tool != p.sender.BashTool && isWindowsPath(p.Dir)
	for i := range p.Calls {
		p.Calls[i].Dir = p.Dir
		if powerShell {
			p.Calls[i].Dialect = shellparse.PowerShell
		}
	}
}

func isWindowsPath(path string) bool { return paths.HasDrive(path) || strings.HasPrefix(path, `\\`) }

// payload makes sense of a payload's members.
func (r Reader) payload(m members) (Payload, error) {
	p := Payload{signedBy: protocol.Find(func(h *protocol.Host) bool { return h.Sign != "" && m[h.Sign] != nil })}
	p.tool = decodeText(m.field(p.signedBy, protocol.ToolName))
	p.sender = cmp.Or(p.signedBy, r.Format.guest(nil, r.Getenv), onlyHostWith(p.tool), r.Format.host())
	text := func(field protocol.Field) string { return decodeText(m.field(p.sender, field)) }
	p.Event, p.Source = text(protocol.EventName), text(protocol.Source)
	p.Session, p.Agent = text(protocol.Session), text(protocol.Agent)
	p.PermissionMode = text(protocol.PermissionMode)
	if p.Agent != "" && p.sender != nil && p.sender.AgentIsSession {
		p.Session = p.Agent
	}

	var err error
	p.Calls, err = calls(r.tool(p.sender, p.tool), m.field(p.sender, protocol.ToolInput), m.field(p.sender, protocol.ToolOutput))
	if err != nil {
		return Payload{}, err
	}
	p.Moment = moment(p, m)

	dir := cmp.Or(text(protocol.Dir), firstRoot(m.field(p.sender, protocol.Roots)))
	if p.sender != nil && p.sender.KeepsWorkdir && len(p.Calls) > 0 && isAbsolute(p.Calls[0].Workdir) {
		dir = p.Calls[0].Workdir
	}
	if dir == "" && r.Getenv != nil {
		dir = protocol.ProjectDir(r.Getenv)
	}
	p.DefaultDir(dir)
	return p, nil
}

func isAbsolute(path string) bool { return strings.HasPrefix(path, "/") || isWindowsPath(path) }

// onlyHostWith returns the one host that has a tool of exactly this name, or nil.
func onlyHostWith(name string) (only *protocol.Host) {
	for i := range protocol.Hosts {
		if slices.ContainsFunc(protocol.Hosts[i].Tools, func(t protocol.Tool) bool { return t.Name == name }) {
			if only != nil {
				return nil
			}
			only = &protocol.Hosts[i]
		}
	}
	return only
}

// firstRoot returns the first of a workspace's folders. Editors send the path of a URL.
func firstRoot(list []byte) string {
	var roots [1]string
	_ = json.Unmarshal(list, &roots) // or else there is none
	return paths.FromURL(roots[0])
}
