# What the service reads. Only its container mounts this.
apiVersion: v1
kind: ConfigMap
metadata:
  name: tokenizer-enclave
  namespace: tokenizer
data:
  access.toml: |
    [[allow]]
    users = ["1000"]
    entries = ["com.example.tokenizer.Tokenizer#*"]
    rate = "1000/s"
  secrets.toml: |
    [token-key]
    folder = "/run/secrets/token-key"
    current = 1

    # For card numbers that arrive encrypted, mount a Secret with an RSA key there too.
    # [card-key]
    # folder = "/run/secrets/card-key"
