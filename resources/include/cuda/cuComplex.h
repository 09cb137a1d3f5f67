#pragma once
#include <hip/hip_complex.h>

#define cuComplex hipComplex
#define make_cuComplex make_hipComplex
#define cuFloatComplex hipFloatComplex
#define make_cuFloatComplex make_hipFloatComplex
#define cuDoubleComplex hipDoubleComplex
#define make_cuDoubleComplex make_hipDoubleComplex
#define cuCreal hipCreal
#define cuCrealf hipCrealf
#define cuCimag hipCimag
#define cuCimagf hipCimagf
#define cuConj hipConj
#define cuConjf hipConjf
#define cuCabs hipCabs
#define cuCabsf hipCabsf
#define cuCadd hipCadd
#define cuCaddf hipCaddf
#define cuCsub hipCsub
#define cuCsubf hipCsubf
#define cuCmul hipCmul
#define cuCmulf hipCmulf
#define cuCdiv hipCdiv
#define cuCdivf hipCdivf
#define cuCfma hipCfma
#define cuCfmaf hipCfmaf
