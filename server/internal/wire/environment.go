package wire

// Environment is a named set of grants, with the teams that may deploy with them.
type Environment struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Teams holds the ids of the teams that may deploy here.
	Teams []string `json:"teams"`
	// Exec lets handlers start processes on the server. That amounts to the server's own rights.
	Exec bool `json:"exec"`
	// Server names the one of several on which those start. Left out on saving, it stays as it is, or is the one that is asked.
	Server      string       `json:"server,omitempty"`
	HTTP        []HTTPHost   `json:"http"`
	SSH         []SSHHost    `json:"ssh"`
	Credentials []Credential `json:"credentials"`
	// TrustedSigners holds PEM certificates. If there are any, only archives that they have signed can be deployed.
	TrustedSigners string `json:"trustedSigners,omitempty"`
}

// HTTPHost is a host that handlers may call, and that artifacts may be downloaded from.
type HTTPHost struct {
	// Host is HOST:PORT, or HOST for the ports 80 and 443.
	Host string `json:"host"`
	// Credential names what the server sends as the Authorization header. Plugins never see it.
	Credential string `json:"credential,omitempty"`
	// Certificate names the credential that holds a client certificate and its key, as PEM.
	Certificate string `json:"certificate,omitempty"`
	// CA holds the PEM certificates to trust for this host, in place of the system's.
	CA string `json:"ca,omitempty"`
}

// SSHHost is a machine on which scripts and playbooks may run.
type SSHHost struct {
	// Host is HOST or HOST:PORT. HOST is compared with the address of a hosting Compute.
	Host string `json:"host"`
	User string `json:"user"`
	// HostKey is the machine's public key, such as "ssh-ed25519 AAAA...".
	HostKey string `json:"hostKey"`
	// Credential names the user's private key.
	Credential string `json:"credential"`
}

// Credential is a named secret.
type Credential struct {
	Name string `json:"name"`
	// Value is never returned. Left out on saving, it stays as it is.
	Value string `json:"value,omitempty"`
	// Shared lets an operation ask for the value, with the input use_credentials.
	Shared bool `json:"shared,omitempty"`
}

// EnvironmentList holds environments, ordered by name. Only an administrator is told their grants.
type EnvironmentList struct {
	Items []Environment `json:"items"`
	Next  string        `json:"next,omitempty"`
}
