#pragma once

#include "bounds/decision/advice.hpp"
#include "src/report/report.hpp"

namespace armbound {

/// In words that take no knowledge of bandits.
void report_advice(Report& report, const Advice& advice);

}  // namespace armbound
