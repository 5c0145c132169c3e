/** Renders findings. Text from a trace stays text in every format. */
@NullMarked
package gastrace.cli.report;

import org.jspecify.annotations.NullMarked;
