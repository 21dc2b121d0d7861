// Command agentd gives Outrigger the files and commands of this computer.
package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"outrigger/agentd/auth"
	"outrigger/agentd/config"
	"outrigger/agentd/server"
)

// version is set by the build.
var version = "0.0.0"

func main() {
	root := &cobra.Command{Use: "agentd", SilenceUsage: true}
	var port int
	start := &cobra.Command{Use: "start", RunE: func(*cobra.Command, []string) error {
		home, err := config.Home()
		if err != nil {
			return err
		}
		s, err := server.New(home)
		if err != nil {
			return err
		}
		if err := register(s); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err != nil {
			return err
		}
		fmt.Printf("agentd %s is listening on http://%s\n", version, listener.Addr())
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return s.Serve(ctx, listener)
	}}
	start.Flags().IntVar(&port, "port", 18910, "the port")
	root.AddCommand(start, &cobra.Command{Use: "paircode", RunE: func(*cobra.Command, []string) error {
		home, err := config.Home()
		if err != nil {
			return err
		}
		code, err := auth.NewPairing(home).NewCode(2 * time.Minute)
		fmt.Println(code)
		return err
	}})
	if root.Execute() != nil {
		os.Exit(1)
	}
}
