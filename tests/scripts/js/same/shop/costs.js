const { secret } = require("cleave");

exports.UNIT_COST = secret(7351);
