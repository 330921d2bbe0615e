/** SciMark's five kernels, with a fixed amount of work so that results can be compared. */
@NullMarked
package com.example.kernels;

import org.jspecify.annotations.NullMarked;
