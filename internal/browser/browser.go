// Package browser drives headless Chromium for tests, through the DevTools protocol on a pipe.
package browser

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// patience is far above what a step takes, even on a busy machine without a GPU.
const patience = 2 * time.Minute

// Tab is one page of a browser that closes when its test ends.
type Tab struct {
	// Complaints are the errors and exceptions since the last [Tab.Open], and Requests the URLs that it fetched.
	Complaints, Requests []string

	t        testing.TB
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	lastID   int
	loaded   bool
}

// Start finds Chromium on the PATH. Without it the test is skipped, or fails if BVHCHECK_REQUIRE_TOOLS is set.
func Start(t testing.TB) *Tab {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a child process cannot inherit the DevTools pipe on Windows")
	}
	path := corpus.Tool(t, "chromium")
	// Helper processes may still write to the profile as it is removed, which t.TempDir would hold against the test.
	profile, err := os.MkdirTemp("", "bvhcheck-chromium")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	cmd := exec.Command(path, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--window-size=1100,750",
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--password-store=basic")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start as root otherwise
	}
	tab := &Tab{t: t}
	cmd.ExtraFiles = make([]*os.File, 2)
	cmd.ExtraFiles[0], tab.commands, err = os.Pipe()
	require.NoError(t, err)
	tab.replies, cmd.ExtraFiles[1], err = os.Pipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	for _, end := range cmd.ExtraFiles {
		require.NoError(t, end.Close())
	}
	t.Cleanup(func() {
		_ = tab.commands.Close() // which ends the browser
		timer := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		timer.Stop()
		_ = tab.replies.Close()
	})
	tab.reader = bufio.NewReader(tab.replies)

	target := tab.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	tab.session, _ = tab.call("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string)
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		tab.call(domain+".enable", object{})
	}
	return tab
}

type object = map[string]any

type message struct {
	ID     int
	Method string
	Result object
	Error  object
	Params struct {
		Type    string
		Entry   struct{ Level string }
		Request struct{ URL string }
	}
}

func (b *Tab) call(method string, params object) object {
	b.t.Helper()
	b.lastID++
	command := object{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	require.NoError(b.t, err)
	_, err = b.commands.Write(append(data, 0))
	require.NoError(b.t, err)
	for {
		if reply := b.receive(); reply.ID == b.lastID {
			require.Nil(b.t, reply.Error, method)
			return reply.Result
		}
	}
}

func (b *Tab) receive() (m message) {
	b.t.Helper()
	require.NoError(b.t, b.replies.SetReadDeadline(time.Now().Add(patience)))
	data, err := b.reader.ReadBytes(0)
	require.NoError(b.t, err, "waiting for Chromium")
	require.NoError(b.t, json.Unmarshal(data[:len(data)-1], &m))
	switch {
	case m.Method == "Page.loadEventFired":
		b.loaded = true
	case m.Method == "Network.requestWillBeSent":
		b.Requests = append(b.Requests, m.Params.Request.URL)
	case m.Method == "Page.javascriptDialogOpening":
		require.Fail(b.t, "the page opened a dialog", string(data))
	case m.Method == "Runtime.exceptionThrown", m.Params.Type == "error", m.Params.Entry.Level == "error":
		b.Complaints = append(b.Complaints, string(data))
	}
	return m
}

// Open loads a file, by its absolute path, and returns its URL.
func (b *Tab) Open(path string) string {
	b.t.Helper()
	address := (&url.URL{Scheme: "file", Path: path}).String()
	b.Eval("0") // takes in what the last page had yet to say
	b.Complaints, b.Requests, b.loaded = nil, nil, false
	b.call("Page.navigate", object{"url": address})
	for !b.loaded {
		b.receive()
	}
	return address
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func (b *Tab) Eval(expression string) any {
	b.t.Helper()
	reply := b.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	require.Nil(b.t, reply["exceptionDetails"], expression)
	result, _ := reply["result"].(object)
	return result["value"]
}

// Mouse sends an event of the type mousePressed, mouseMoved or mouseReleased, with the left button, or mouseWheel.
func (b *Tab) Mouse(event string, x, y float64) {
	b.t.Helper()
	b.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1, "deltaX": 0, "deltaY": 300})
}

// Screenshot returns a PNG of the page, once it has drawn what it is about to.
func (b *Tab) Screenshot() []byte {
	b.t.Helper()
	b.Eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
	encoded, _ := b.call("Page.captureScreenshot", object{"optimizeForSpeed": true})["data"].(string)
	data, err := base64.StdEncoding.DecodeString(encoded)
	require.NoError(b.t, err)
	return data
}

// CPUSeconds returns the processor time that all of the browser's processes have used.
func (b *Tab) CPUSeconds() (seconds float64) {
	b.t.Helper()
	session := b.session
	b.session = "" // the question is for the browser, not the tab
	processes, _ := b.call("SystemInfo.getProcessInfo", object{})["processInfo"].([]any)
	b.session = session
	for _, process := range processes {
		seconds += process.(object)["cpuTime"].(float64)
	}
	return seconds
}
