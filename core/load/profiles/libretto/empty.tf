# No resources. A node gives its own artifact named "module".
