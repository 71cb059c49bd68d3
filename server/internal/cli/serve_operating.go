package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"libretto/server/internal/api"
	"libretto/server/internal/store"
)

// operatingFlags are the flags of serve that matter in production.
type operatingFlags struct {
	metricsListen       string
	tlsCert, tlsKey     string
	logFormat, logLevel string
	rateLimit           uint16
	clientTimeout       time.Duration
	delay, grace        time.Duration
	retention           store.Retention
}

const day = 24 * time.Hour

func (f *operatingFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.tlsCert, "tls-cert", "", "speak HTTPS with the certificate chain in `FILE`, which is read again when it changes")
	flags.StringVar(&f.tlsKey, "tls-key", "", "the certificate's private key, in `FILE`")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	flags.StringVar(&f.metricsListen, "metrics-listen", "", "give Prometheus metrics to anyone who reaches `ADDR`")
	flags.StringVar(&f.logFormat, "log-format", "text", "log in `FORMAT`: text or json")
	flags.StringVar(&f.logLevel, "log-level", "info", "log from `LEVEL` up: debug, which has every request, info, warn or error")
	flags.Uint16Var(&f.rateLimit, "rate-limit", 200, "allow each user, and each stranger's address, `N` requests to the API a second; 0 is no limit")
	flags.DurationVar(&f.clientTimeout, "client-timeout", time.Minute, "give up on an upload that is silent for `TIME`")
	flags.DurationVar(&f.delay, "shutdown-delay", 0, "after a signal, serve on for `TIME` while /readyz tells a load balancer to stay away")
	flags.DurationVar(&f.grace, "shutdown-grace", 10*time.Second, "then give the requests in progress `TIME` to finish")

	f.retention.Checks = 30 * day
	flags.Var((*age)(&f.retention.Checks), "keep-checks", "keep the checks for drift that succeeded for `DAYS`, such as 90d, or forever")
	flags.Var((*age)(&f.retention.Logs), "keep-logs", "keep the logs of runs for `DAYS`")
	flags.Var((*age)(&f.retention.Runs), "keep-runs", "keep runs and deleted deployments for `DAYS`")
	flags.Var((*age)(&f.retention.Revisions), "keep-revisions", "keep a project's revision for `DAYS` after the next was saved")
	flags.Var((*age)(&f.retention.Audit), "keep-audit", "keep the audit log for `DAYS`")
}

func (f *operatingFlags) configure(log io.Writer, config *api.Config) (err error) {
	config.RateLimit, config.ClientTimeout, config.Retention = int(f.rateLimit), f.clientTimeout, f.retention
	config.ShutdownDelay, config.ShutdownGrace = f.delay, f.grace
	if min(f.delay, f.grace, f.clientTimeout) < 0 {
		return usagef("a TIME cannot be negative")
	}
	var level slog.Level
	if level.UnmarshalText([]byte(f.logLevel)) != nil {
		return usagef("--log-level needs debug, info, warn or error")
	} else if f.logFormat != "text" && f.logFormat != "json" {
		return usagef("--log-format needs text or json")
	}
	config.Log = newLogger(log, f.logFormat == "json", level)
	slog.SetDefault(config.Log) // for what libraries log
	if f.tlsCert != "" || f.tlsKey != "" {
		config.TLS, err = loadTLS(f.tlsCert, f.tlsKey, config.Log)
	}
	return err
}

// age is a flag in whole days, so that no slip of a unit removes all history. Zero is for ever.
type age time.Duration

func (a *age) Set(text string) error {
	number, hasUnit := strings.CutSuffix(text, "d")
	days, err := strconv.ParseUint(number, 10, 16)
	if text != "forever" && (err != nil || !hasUnit || days == 0) {
		return errors.New("expected some days, such as 90d, or forever")
	}
	*a = age(time.Duration(days) * day)
	return nil
}

func (a *age) String() string {
	if *a == 0 {
		return "forever"
	}
	return fmt.Sprintf("%dd", time.Duration(*a)/day)
}

func (*age) Type() string { return "days" }
