package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import dev.cleave.internal.platform.Identity;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.config.TomlKeys;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.service.secrets.Pkcs11;
import dev.cleave.service.secrets.Source;
import dev.cleave.service.secrets.Sources;
import dev.cleave.service.secrets.Vault;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The file of {@code --secrets}: a table for each secret. Its paths start from its own folder. */
record SecretsFile(Path file) implements Sources {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
  private static final int MOST_SLOTS = 1000;

  @Override
  public List<Secret> list() throws IOException {
    try {
      Diagnostics diagnostics = new Diagnostics(_ -> {});
      TomlKeys top = TomlKeys.read(file, "list of secrets", "--secrets", diagnostics);
      List<Secret> secrets = new ArrayList<>();
      for (String name : top.present()) {
        TomlKeys table = top.table(name);
        if (!Identity.isName(name)) {
          diagnostics.error(
              top.place(name), "a secret's name is " + Identity.NAME_RULE, "Rename it.");
        }
        Optional<Integer> current =
            Optional.of(table.count("current", 0, Integer.MAX_VALUE))
                .filter(version -> version > 0);
        Optional<Source> source = source(name, table);
        table.refuseUnknownKeys();
        diagnostics.stopOnErrors();
        secrets.add(
            new Secret(name, source.orElseThrow(() -> incomplete(top.place(name))), current));
      }
      if (secrets.isEmpty()) {
        throw incomplete(file.toString());
      }
      return secrets;
    } catch (BuildFailure e) {
      throw new IOException(
          e.errors().stream()
              .map(error -> error.place() + ": " + error.cause() + ". " + error.fix())
              .collect(joining(" ")),
          e);
    }
  }

  private static BuildFailure incomplete(String place) {
    return new BuildFailure(
        place,
        "this does not say where a secret is",
        "Under [NAME] give folder or file; for a wrapped one also pkcs11, pin-file and label; or"
            + " else vault, path and token-file.");
  }

  private Optional<Path> path(TomlKeys table, String key) {
    return table.parsed(
        key,
        "/run/secrets/" + key,
        "a path",
        text -> file.resolveSibling(matching(text, ".+")).toAbsolutePath());
  }

  private Optional<Source> source(String name, TomlKeys table) {
    if (table.present().contains("vault")) {
      return vault(table);
    }
    Optional<Path> folder = path(table, "folder");
    Optional<Path> single = path(table, "file");
    Optional<Path> place =
        folder.isPresent() && single.isPresent() ? Optional.empty() : folder.or(() -> single);
    Optional<Path> library = path(table, "pkcs11");
    if (library.isEmpty()) {
      return place.map(Source::ofFiles);
    }
    Optional<Path> pin = path(table, "pin-file");
    Optional<Setting> label = table.text("label", "wrapping-key");
    int slot = table.count("slot", 1, MOST_SLOTS) - 1;
    return place.isEmpty() || pin.isEmpty() || label.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Pkcs11(name, place.get(), library.get(), slot, pin.get(), label.get().value()));
  }

  private Optional<Source> vault(TomlKeys table) {
    Optional<URI> server =
        table.parsed(
            "vault",
            "https://vault.acme.com:8200",
            "an https address, or an http one on loopback",
            SecretsFile::server);
    Optional<String> path =
        table.parsed(
            "path",
            "secret/token-key",
            "a mount and a path, in letters, digits and ._-",
            text -> matching(text, "[\\w.-]+(/[\\w.-]+)+"));
    String field = table.text("field", "value").map(Setting::value).orElse("value");
    Optional<Path> token = path(table, "token-file");
    String method =
        table
            .parsed(
                "auth",
                "kubernetes",
                "the mount of a login method",
                text -> matching(text, "[\\w./-]+"))
            .orElse("kubernetes");
    Optional<Vault.Login> login =
        table.text("role", "tokenizer").map(role -> new Vault.Login(method, role.value()));
    Optional<Path> authorities = path(table, "ca-file");
    return server.isEmpty() || path.isEmpty() || token.isEmpty()
        ? Optional.empty()
        : Optional.of(new Vault(server.get(), path.get(), field, token.get(), login, authorities));
  }

  private static String matching(String text, String regex) {
    if (!text.matches(regex)) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  private static URI server(String text) {
    URI uri = URI.create(text);
    boolean local = LOOPBACK.matcher(String.valueOf(uri.getHost())).matches();
    if (uri.getHost() == null
        || !("https".equals(uri.getScheme()) || (local && "http".equals(uri.getScheme())))) {
      throw new IllegalArgumentException(text);
    }
    return uri;
  }
}
