// The scripts that leak, as one program. They leak only when the argument is "leak".
const { LeakError } = require("cleave");

function report(error) {
  if (!(error instanceof LeakError)) {
    throw error;
  }
  console.log(error.message);
}

console.log("== after-declassify");
try {
  require("./leaks/after-declassify.js");
} catch (error) {
  report(error);
}

console.log("== alias");
try {
  require("./leaks/alias.js");
} catch (error) {
  report(error);
}

console.log("== builtin-callback");
try {
  require("./leaks/builtin-callback.js");
} catch (error) {
  report(error);
}

console.log("== callback-argument");
try {
  require("./leaks/callback-argument.js");
} catch (error) {
  report(error);
}

console.log("== caught-inside");
try {
  require("./leaks/caught-inside.js");
} catch (error) {
  report(error);
}

console.log("== closure");
try {
  require("./leaks/closure.js");
} catch (error) {
  report(error);
}

console.log("== computed");
try {
  require("./leaks/computed.js");
} catch (error) {
  report(error);
}

console.log("== conversion");
try {
  require("./leaks/conversion.js");
} catch (error) {
  report(error);
}

console.log("== earlier-alias");
try {
  require("./leaks/earlier-alias.js");
} catch (error) {
  report(error);
}

console.log("== encoded");
try {
  require("./leaks/encoded.js");
} catch (error) {
  report(error);
}

console.log("== exception-field");
try {
  require("./leaks/exception-field.js");
} catch (error) {
  report(error);
}

console.log("== exception-message");
try {
  require("./leaks/exception-message.js");
} catch (error) {
  report(error);
}

console.log("== field");
try {
  require("./leaks/field.js");
} catch (error) {
  report(error);
}

console.log("== host-object");
try {
  require("./leaks/host-object.js");
} catch (error) {
  report(error);
}

console.log("== index");
try {
  require("./leaks/index.js");
} catch (error) {
  report(error);
}

console.log("== iterator");
try {
  require("./leaks/iterator.js");
} catch (error) {
  report(error);
}

console.log("== kernel");
try {
  require("./leaks/kernel.js");
} catch (error) {
  report(error);
}

console.log("== key");
try {
  require("./leaks/key.js");
} catch (error) {
  report(error);
}

console.log("== module-variable");
try {
  require("./leaks/module-variable.js");
} catch (error) {
  report(error);
}

console.log("== nested-result");
try {
  require("./leaks/nested-result.js");
} catch (error) {
  report(error);
}

console.log("== out-parameter");
try {
  require("./leaks/out-parameter.js");
} catch (error) {
  report(error);
}

console.log("== output");
try {
  require("./leaks/output.js");
} catch (error) {
  report(error);
}

console.log("== raw-output");
try {
  require("./leaks/raw-output.js");
} catch (error) {
  report(error);
}

console.log("== result");
try {
  require("./leaks/result.js");
} catch (error) {
  report(error);
}

console.log("== shared-buffer");
try {
  require("./leaks/shared-buffer.js");
} catch (error) {
  report(error);
}

console.log("== swallowed");
try {
  require("./leaks/swallowed.js");
} catch (error) {
  report(error);
}

console.log("== untraced-helper");
try {
  require("./leaks/untraced-helper.js");
} catch (error) {
  report(error);
}
