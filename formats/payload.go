package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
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

// The keys under which hosts send each field. A dot leads into an object. No two hosts use
// one key for different fields, so a payload can be read without knowing who sent it.
const (
	eventKey   wordlist.List = "hook_event_name hookEventName hookName"
	sessionKey wordlist.List = "conversation_id taskId session_id sessionId"
	agentKey   wordlist.List = "agent_id agentId agentName"
	rootKey    wordlist.List = "workspace_roots.0 workspaceRoots.0" // editors send the path of a URL
	toolKey    wordlist.List = "tool_name toolName tool_call.name preToolUse.toolName"
	inputKey   wordlist.List = "tool_input toolArgs tool_call.input preToolUse.parameters"
)

// payload makes sense of a payload's members.
func (r Reader) payload(m object) (Payload, error) {
	p := Payload{
		Event: m.text(eventKey), Source: m.text("source"), Session: m.text(sessionKey), Agent: m.text(agentKey),
		PermissionMode: m.text("permission_mode"), tool: m.text(toolKey),
	}
	p.signedBy = protocol.Find(func(h *protocol.Host) bool { return m.has(h.Sign) })
	p.sender = cmp.Or(p.signedBy, r.Format.guest(nil, r.Getenv), onlyHostWith(p.tool), r.Format.host())
	if p.Agent != "" && p.sender != nil && p.sender.AgentIsSession {
		p.Session = p.Agent
	}

	var err error
	p.Calls, err = calls(r.tool(p.sender, p.tool), m.first(inputKey), m["tool_output"])
	if err != nil {
		return Payload{}, err
	}
	p.Moment = moment(p, m)

	dir := cmp.Or(m.text("cwd"), paths.FromURL(m.text(rootKey)))
	if p.sender != nil && p.sender.KeepsWorkdir && len(p.Calls) > 0 && isAbsolute(p.Calls[0].Workdir) {
		dir = p.Calls[0].Workdir
	}
	p.DefaultDir(dir)
	return p, nil
}

func isAbsolute(path string) bool { return strings.HasPrefix(path, "/") || isWindowsPath(path) }

// onlyHostWith returns the one host that has a tool of exactly this name, or nil.
func onlyHostWith(name string) (only *protocol.Host) {
	for i := range protocol.Hosts {
		if slices.Contains(protocol.Hosts[i].Tools, name) {
			if only != nil {
				return nil
			}
			only = &protocol.Hosts[i]
		}
	}
	return only
}
