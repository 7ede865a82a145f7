#pragma once

// NVTX labels a program's phases for a profiler. None is listening, so these calls do nothing, as
// the real ones then do. This header is plain C.

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char* ascii;
    const wchar_t* unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union payload_t {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

// C wants a name for every parameter, used or not.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, modernize-use-nullptr, bugprone-macro-parentheses)
#define __WARPSIM_NVTX(name, ...) \
    static inline void name(__VA_ARGS__) {}
#define __WARPSIM_NVTX_GIVING(Result, result, name, ...) \
    static inline Result name(__VA_ARGS__) {             \
        return result;                                   \
    }
#define __WARPSIM_NVTX_DEPTH(...) __WARPSIM_NVTX_GIVING(int, NVTX_NO_PUSH_POP_TRACKING, __VA_ARGS__)

// The calls that end in A take plain text, and those in W wide text.
#define __WARPSIM_NVTX_TEXT(A, Text)                                                        \
    __WARPSIM_NVTX(nvtxMark##A, Text text)                                                  \
    __WARPSIM_NVTX_DEPTH(nvtxRangePush##A, Text text)                                       \
    __WARPSIM_NVTX_GIVING(nvtxRangeId_t, 0, nvtxRangeStart##A, Text text)                   \
    __WARPSIM_NVTX(nvtxNameCategory##A, uint32_t category, Text name)                       \
    __WARPSIM_NVTX(nvtxNameOsThread##A, uint32_t thread, Text name)                         \
    __WARPSIM_NVTX_GIVING(nvtxDomainHandle_t, NULL, nvtxDomainCreate##A, Text name)         \
    __WARPSIM_NVTX(nvtxDomainNameCategory##A, nvtxDomainHandle_t domain, uint32_t category, \
                   Text name)                                                               \
    __WARPSIM_NVTX_GIVING(nvtxStringHandle_t, NULL, nvtxDomainRegisterString##A,            \
                          nvtxDomainHandle_t domain, Text text)
__WARPSIM_NVTX_TEXT(A, const char*)
__WARPSIM_NVTX_TEXT(W, const wchar_t*)

__WARPSIM_NVTX(nvtxInitialize, const void* reserved)
__WARPSIM_NVTX(nvtxMarkEx, const nvtxEventAttributes_t* event)
__WARPSIM_NVTX_DEPTH(nvtxRangePushEx, const nvtxEventAttributes_t* event)
__WARPSIM_NVTX_DEPTH(nvtxRangePop, void)
__WARPSIM_NVTX_GIVING(nvtxRangeId_t, 0, nvtxRangeStartEx, const nvtxEventAttributes_t* event)
__WARPSIM_NVTX(nvtxRangeEnd, nvtxRangeId_t range)

__WARPSIM_NVTX(nvtxDomainDestroy, nvtxDomainHandle_t domain)
__WARPSIM_NVTX(nvtxDomainMarkEx, nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event)
__WARPSIM_NVTX_DEPTH(nvtxDomainRangePushEx, nvtxDomainHandle_t domain,
                     const nvtxEventAttributes_t* event)
__WARPSIM_NVTX_DEPTH(nvtxDomainRangePop, nvtxDomainHandle_t domain)
__WARPSIM_NVTX_GIVING(nvtxRangeId_t, 0, nvtxDomainRangeStartEx, nvtxDomainHandle_t domain,
                      const nvtxEventAttributes_t* event)
__WARPSIM_NVTX(nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
// NOLINTEND(misc-unused-parameters, modernize-use-nullptr, bugprone-macro-parentheses)
#pragma GCC diagnostic pop

#undef __WARPSIM_NVTX_TEXT
#undef __WARPSIM_NVTX_DEPTH
#undef __WARPSIM_NVTX_GIVING
#undef __WARPSIM_NVTX

// Without a letter, a name stands for the call that takes plain text.
#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
