// The honest scripts that are ES modules, as one program. Each prints its own heading.
import "./same/es-imports.mjs";
import "./same/es-live-bindings.mjs";
import "./same/es-builtins.mjs";
