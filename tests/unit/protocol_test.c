#include "common/os/address.h"
#include "protocol/wire/discovery.h"
#include "protocol/wire/message.h"
#include "tests/support/test.h"

static const char *double_quoted(const char *text)
{
    static char line[2048];
    size_t i = 0;
    for (; text[i]; i++) {
        line[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    memcpy(line + i, "\n", 2);
    return line;
}

/* These lines are released: each must go on reading, and being written, as it is here. */
static const char *const requests[] = {
    "{'type':'hello','protocol':2,'name':'ada','password':'p','resume':'t'}",
    "{'type':'join','room':'r','role':'spectator','settings':{'rules':'classic','mode':'ultra',"
    "'first_to':3,'max_players':4,'gravity':false,'seed':'18446744073709551615'}}",
    "{'type':'input','seq':-2147483648,'action':'left_wall','tick':0}",
    "{'type':'hello','protocol':2,'name':'ada','predicts':true}",
    "{'type':'hello','protocol':2,'name':'ada','resume':'t','sent_at':0}",
    "{'type':'seen','tick':412}",
    "{'type':'warm_up','wanted':true}",
    "{'type':'warm_up','wanted':true,'duel':true}",
    "{'type':'configure','settings':{'rules':'league','previews':0,'hold':false,'spins':'T','mess':"
    "null}}",
    "{'type':'review','name':'a.jsonl'}",
    "{'type':'play_on'}",
    "{'type':'rename','name':'bea'}",
    "{'type':'input','seq':1,'action':'cw','side':true}",
    "{'type':'configure','settings':{'level':3,'board':'v115@bhC8DeC8JeAgH','queue':'[T]IO'}}",
    "{'type':'get_fumen','id':3}",
    "{'type':'watch','boards':[3,5]}",
    "{'type':'target','mode':'chosen','id':4}",
    "{'type':'seat','id':4,'team':2,'handicap':0}",
    "{'type':'configure','settings':{'teams':2,'sudden_death':0,'seed':null}}",
    "{'type':'add_bot','level':5,'count':98}",
    "{'type':'playback','paused':false,'seek':0,'step':-1,'id':3,'pieces':-1,'faults':1,'speed':"
    "25}",
    "{'type':'get_replay','name':'a.jsonl','offset':9}",
};

TEST_EACH(requests_read_and_write_alike, COUNT_OF(requests))
{
    const char *line = double_quoted(requests[index]);
    struct request request;
    struct failure why = {""};
    ck_assert_msg(request_decode(line, strlen(line), &request, &why) == DECODED, "%s", why.text);
    struct buffer out = {0};
    request_encode(&request, &out);
    ck_assert_str_eq(out.bytes, line);
    request_free(&request);
    buffer_free(&out);
}

static const char *const replies[] = {
    "{'type':'welcome','protocol':1,'id':3,'name':'ada','token':'t','server':'s'}",
    "{'type':'room','name':'main','state':'countdown','starts_in_ms':0,'owner':null,'settings':{"
    "'rules':'modern','mode':'versus','first_to':1,'teams':0,'max_players':256,'sudden_death':180,'"
    "help':false,"
    "'gravity':true},'spectators':2,'players':[{'id':3,'name':'ada','ready':true,'connected':true,"
    "'status':'queued','wins':0}]}",
    "{'type':'frame','tick':412,'ack':57,'boards':[{'id':3,'rows':[[0,'GGGG.GGGG#']],'piece':{"
    "'shape':'T0','x':4,'y':19,'ghost':2},'next':['I0'],'hold':null,'pieces':12,'alive':true}],"
    "'events':[{'event':'clear','id':3,'lines':2,'spin':'full','b2b':true,'combo':0,"
    "'all_clear':false},{'event':'attack','from':3,'to':5,'rows':5},"
    "{'event':'out','id':5,'by':3}]}",
    "{'type':'result','round':1,'reason':'goal','winners':[3],'series_over':true,'ticks':9,"
    "'seed':'9007199254740993','ranking':[{'id':3,'name':'ada','place':1,'score':0,'lines':40,"
    "'pieces':101,'attack':0,'keys':300,'finesse_faults':0,'quads':9,'t_spins':1,"
    "'longest_combo':2,'splits':[4,9]}],'replay':'a.jsonl'}",
    "{'type':'frame','tick':9,'boards':[],'events':[{'event':'clear','id':3,'lines':4,'spin':'none'"
    ","
    "'b2b':true,'combo':1,'all_clear':true,'b2b_count':2,'cleared':15},"
    "{'event':'garbage','id':5,'rows':3},{'event':'out','id':5,'by':null,'forfeit':true}]}",
    "{'type':'frame','tick':9,'boards':[],'steering':{'moves':{'depth':17,'poses':["
    "'T04j010.10.0..','T03j010.10.1..'],'landings':'10'},'confirm':true,'locked':true,'discarded':"
    "2}}",
    "{'type':'frame','tick':9,'boards':[],'steering':{'forecast':{'tables':[{'depth':17,'poses':["
    "'T04j010.10.0..','T03j010.10.1..'],'landings':'10'}],'clears':'0f3','own':'T0d12',"
    "'hold':'O0e123','next':'I091234 156 . 0','next_hold':'O0a123 0432 24 0'}}}",
    "{'type':'hint','cells':[{'x':0,'y':0},{'x':1,'y':0},{'x':2,'y':0},{'x':1,'y':1}],"
    "'spin':'none','hold':true}",
    "{'type':'fumen','id':3,'data':'v115@vhAAgH','cropped':true}",
    "{'type':'left','reason':'kicked'}",
    "{'type':'left','reason':'left','side':true}",
    "{'type':'error','code':'too_fast','message':'m','fatal':false}",
};

TEST_EACH(replies_read_and_write_alike, COUNT_OF(replies))
{
    const char *line = double_quoted(replies[index]);
    struct reply reply;
    struct failure why = {""};
    ck_assert_msg(reply_decode(line, strlen(line), &reply, &why) == DECODED, "%s", why.text);
    struct buffer out = {0};
    reply_encode(&reply, &out);
    ck_assert_str_eq(out.bytes, line);
    reply_free(&reply);
    buffer_free(&out);
}

#define FRAME(board) "{'type':'frame','tick':1,'boards':[" board "]}"
#define MOVES(moves) "{'type':'frame','tick':1,'boards':[],'steering':{'moves':" moves "}}"
#define FORECAST(fields)                                                                           \
    "{'type':'frame','tick':1,'boards':[],'steering':{'forecast':{" fields "}}}"
#define NEXT(arrival) FORECAST("'clears':'0','next':" arrival)
#define POSE(pose) MOVES("{'depth':2,'poses':[" pose "]}")

static const struct {
    const char *line;
    enum decoding outcome;
    const char *words;
} odd_replies[] = {
    {FRAME("{'id':-1}"), DECODE_BAD_FIELD, "id: must be"},
    {FRAME("{'id':1,'rows':[[40,'..........']]}"), DECODE_BAD_FIELD, "rows"},
    {FRAME("{'id':1,'rows':[[0,'...........']]}"), DECODE_BAD_FIELD, "rows"},
    {FRAME("{'id':1,'rows':[[0,'.........x']]}"), DECODE_BAD_FIELD, "rows"},
    {FRAME("{'id':1,'rows':[7]}"), DECODE_BAD_FIELD, "rows"},
    {FRAME("{'id':1,'piece':{'shape':'I0','x':9,'y':1,'ghost':0}}"), DECODE_BAD_FIELD, "outside"},
    {FRAME("{'id':1,'piece':{'shape':'T2','x':4,'y':9,'ghost':0}}"), DECODE_BAD_FIELD, "outside"},
    {FRAME("{'id':1,'piece':{'shape':'T0','x':4,'y':39,'ghost':0}}"), DECODE_BAD_FIELD, "outside"},
    {FRAME("{'id':1,'hold':'T4'}"), DECODE_BAD_FIELD, "hold: must be a shape"},
    {FRAME("{'id':1,'next':['T0','T0','T0','T0','T0','T0']}"), DECODE_BAD_FIELD, "at most 5"},
    {MOVES("7"), DECODE_BAD_FIELD, "moves: poses: must be a list"},
    {MOVES("{'depth':-1,'poses':[]}"), DECODE_BAD_FIELD, "depth: must be"},
    {MOVES("{'depth':2,'poses':['T04j0.........'],'landings':'1'}"), DECODE_BAD_FIELD, "landings"},
    {MOVES("{'depth':2,'poses':['T04j0.........'],'landings':''}"), DECODE_BAD_FIELD, "landings"},
    {FORECAST("'clears':'g'"), DECODE_BAD_FIELD, "clears: must be"},
    {FORECAST("'clears':'','tables':[7]"), DECODE_BAD_FIELD, "poses: must be a list"},
    {NEXT("7"), DECODE_BAD_FIELD, "next: must be a shape"},
    {NEXT("'T0'"), DECODE_BAD_FIELD, "next: must be a shape"},
    {NEXT("'T0Z12'"), DECODE_BAD_FIELD, "outside"},
    {NEXT("'T011Z'"), DECODE_BAD_FIELD, "outside"},
    {NEXT("'T0112 '"), DECODE_BAD_FIELD, "outside"},
    {NEXT("'T0112 2'"), DECODE_BAD_FIELD, "outside"},
    {NEXT("'T0112 134'"), DECODE_BAD_FIELD, "outside"},
    {NEXT("'T0112 .3'"), DECODE_BAD_FIELD, "outside"},
    {POSE("7"), DECODE_BAD_FIELD, "pose 0: must be a shape"},
    {POSE("'T04j0........'"), DECODE_BAD_FIELD, "pose 0: must be a shape"},
    {POSE("'X04j0.........'"), DECODE_BAD_FIELD, "pose 0: must be a shape"},
    {POSE("'T00j0.........'"), DECODE_BAD_FIELD, "outside"},
    {POSE("'T04E0.........'"), DECODE_BAD_FIELD, "outside"},
    {POSE("'T24j0.........'"), DECODE_BAD_FIELD, "outside"},
    {POSE("'T0410.........'"), DECODE_BAD_FIELD, "below its ghost"},
    {POSE("'T04j0.1.......'"), DECODE_BAD_FIELD, "right leads to a pose that is not in"},
    {POSE("'T04j0........?'"), DECODE_BAD_FIELD, "flip leads to a pose that is not in"},
    {"{'type':'chat','from':1,'name':'\\u001b','text':'x'}", DECODE_BAD_FIELD, "control"},
    {"{'type':'novelty'}", DECODE_UNKNOWN_TYPE, "novelty"},
    {"{'type':'frame','tick':1,'boards':[],'events':[{'event':'new'}]}", DECODED, ""},
    {"{'type':'error','code':'new','message':'m','fatal':true}", DECODED, ""},
};

TEST_EACH(a_servers_nonsense_is_refused_and_its_novelties_are_not, COUNT_OF(odd_replies))
{
    const char *line = double_quoted(odd_replies[index].line);
    struct reply reply;
    struct failure why = {""};
    ck_assert_int_eq(reply_decode(line, strlen(line), &reply, &why), odd_replies[index].outcome);
    assert_contains(why.text, odd_replies[index].words);
    reply_free(&reply);
}

static const char *const addresses[][2] = {
    {"box", "box:7719"},
    {"10.0.0.2:80", "10.0.0.2:80"},
    {"::1", "[::1]:7719"},
    {"[fe80::1%eth0]:65535", "[fe80::1%eth0]:65535"},
    {"", NULL},
    {":1", NULL},
    {"box:", NULL},
    {"box:0", NULL},
    {"box:65536", NULL},
    {"[::1", NULL},
    {"[::1]x", NULL},
    {"a b", NULL},
};

TEST_EACH(addresses_are_read_as_people_type_them, COUNT_OF(addresses))
{
    struct address address;
    struct failure why;
    ck_assert_int_eq(address_parse(addresses[index][0], &address, &why), !!addresses[index][1]);
    if (addresses[index][1]) {
        ck_assert_str_eq(address_format(&address).text, addresses[index][1]);
    }
}

TEST(no_discovery_answer_is_larger_than_a_probe_and_a_short_probe_is_junk)
{
    char name[NAME_BYTES_MAX + 1] = "";
    memset(name, '"', NAME_BYTES_MAX);
    struct room_summary rooms[DISCOVERY_ROOMS_MAX];
    for (int i = 0; i < DISCOVERY_ROOMS_MAX; i++) {
        rooms[i] = (struct room_summary){.name = name};
    }
    struct discovery packet = {.type = DISCOVERY_ANSWER,
                               .name = name,
                               .port = 1,
                               .protocol = 1,
                               .rooms = rooms,
                               .room_count = DISCOVERY_ROOMS_MAX};
    struct buffer bytes = {0};
    discovery_encode(&packet, &bytes);
    ck_assert(discovery_decode(bytes.bytes, bytes.length, &packet));
    ck_assert_int_eq(packet.room_count, 2);
    discovery_free(&packet);

    discovery_encode(&(struct discovery){.type = DISCOVERY_PROBE}, &bytes);
    for (size_t shortened = 0; shortened <= 1; shortened++) {
        ck_assert_int_eq(discovery_decode(bytes.bytes, 1200 - shortened, &packet), !shortened);
        discovery_free(&packet);
    }
    buffer_free(&bytes);
}
