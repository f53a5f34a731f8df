package e2e

import (
	"os/exec"
	"syscall"
)

// dieWithTests covers a timeout or a panic, after which no cleanup runs.
func dieWithTests(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
