package mcpclient

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"outrigger/agentd/commands"
	"outrigger/agentd/config"
	"outrigger/shared/daemon"
)

const (
	maxMessageBytes = 16 << 20
	keptOutputBytes = 16 << 10
	// leaveTime is how long a program has to end by itself once its input is closed.
	leaveTime = 500 * time.Millisecond
	// leastSecretBytes keeps a value such as "true" from being masked wherever it is printed.
	leastSecretBytes = 8
)

var errOversized = fmt.Errorf("a message is over %d MB", maxMessageBytes>>20)

// program is a server's process, with all that it starts.
type program struct {
	transport *mcp.IOTransport
	// exit may be read once ended is closed.
	ended chan struct{}
	exit  string
	stop  func()
}

func startProgram(server daemon.MCPServer, workdir string, printed io.Writer, oversized *atomic.Int32) (*program, error) {
	command := exec.Command(config.ExpandHome(server.Command), server.Args...)
	command.Dir, command.Env = workdir, commands.Environment()
	if server.Cwd != "" {
		command.Dir = config.ExpandHome(server.Cwd)
	}
	if info, err := os.Stat(command.Dir); err != nil || !info.IsDir() {
		return nil, down("The folder %s does not exist. Correct the server's folder.", "文件夹 %s 不存在，请更正该服务器的文件夹。", command.Dir)
	}
	for name, value := range server.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	messages, relay := io.Pipe()
	stdout, lines := io.Pipe()
	command.Stdout, command.Stderr, command.WaitDelay = lines, printed, leaveTime
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	endTree, err := commands.StartTree(command)
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, down("The program %s was not found. Install it, or give its full path.", "找不到程序 %s。请安装它，或填写完整路径。", server.Command)
	} else if err != nil {
		return nil, down("%s could not be started (%v). Check the command.", "无法启动 %s（%v），请检查命令。", server.Command, err)
	}
	p := &program{transport: &mcp.IOTransport{Reader: messages, Writer: stdin, MaxLineLength: -1}, ended: make(chan struct{})}
	go func() {
		err := sortLines(stdout, relay, printed)
		if errors.Is(err, errOversized) {
			oversized.Add(1)
		}
		_ = relay.CloseWithError(err)
		_ = stdout.Close()
	}()
	go func() {
		_ = command.Wait()
		p.exit = command.ProcessState.String()
		close(p.ended)
		_ = lines.Close()
	}()
	p.stop = sync.OnceFunc(func() {
		_ = stdin.Close()
		p.endsSoon()
		endTree()
		_ = messages.Close()
	})
	return p, nil
}

func (p *program) endsSoon() bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(leaveTime):
		return false
	}
}

// sortLines passes on the protocol's messages. Many servers also log to standard output, which would end the SDK's session.
func sortLines(from io.Reader, messages, printed io.Writer) error {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, maxMessageBytes)
	for lines.Scan() {
		line, to := bytes.TrimSpace(lines.Bytes()), printed
		if bytes.HasPrefix(line, []byte("{")) && gjson.GetBytes(line, "jsonrpc").Exists() {
			to = messages
		}
		if _, err := fmt.Fprintf(to, "%s\n", line); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errOversized
	}
	return lines.Err()
}

// withoutSecrets masks the server's environment values and headers, which a program may print.
func withoutSecrets(text string, server daemon.MCPServer) string {
	for _, values := range []map[string]string{server.Env, server.Headers} {
		for _, value := range values {
			if value = strings.TrimPrefix(value, "Bearer "); len(value) >= leastSecretBytes {
				text = strings.ReplaceAll(text, value, daemon.MaskedValue)
			}
		}
	}
	return text
}
