"""The interface's words, in Chinese and in English."""

from functools import cache

_WORDS = {
    "home": ("首页", "Home"),
    "contents": ("课程目录", "Contents"),
    "more": ("更多……", "More…"),
    "menu": ("目录", "Menu"),
    "on_this_page": ("本页内容", "On this page"),
    "previous": ("上一课", "Previous"),
    "next": ("下一课", "Next"),
    "pager": ("前后课程", "Neighbouring lessons"),
    "about": ("关于本课程", "About this course"),
    "dark": ("切换到深色", "Switch to dark mode"),
    "light": ("切换到浅色", "Switch to light mode"),
    "close": ("关闭", "Close"),
    "further": ("继续阅读与实验", "Further reading and labs"),
    "labs": ("动手实验", "Labs"),
    "related": ("相关课程", "Related lessons"),
    "sources": ("参考文献", "Sources"),
    "reading_list": ("阅读书目", "Reading list"),
    "cited_in": ("见", "Used in"),
    "formats": ("本课的其他格式", "Other formats of this lesson"),
    "no_image": ("原图未提供，图中的文字如下", "The image is not available; its labels are"),
    "image": ("图片", "Image"),
    "diagram": ("示意图：", "Diagram: "),
    "enlarge": ("放大", "Enlarge"),
    "provenance": ("数据与代码", "Data and code"),
    "download_data": ("下载完整数据（JSON）", "Download all data (JSON)"),
    "rerun": ("重新计算", "Compute again"),
    "runs": ("运行", "Runs"),
    "seeds": ("随机种子", "seeds"),
    "versions": ("版本", "Versions"),
    "state": ("第 {} 步", "Step {}"),
    "whole_file": ("完整文件", "Whole file"),
    "imports": ("它导入的课程代码", "Course code that it imports"),
    "claims": ("正文核对表", "Checked claims"),
    "claims_intro": (
        "下面 {} 处数字和陈述，每次构建时都与代码的运行结果核对；只要有一处不符，网站就不会发布。",
        "These {} numbers and statements are held to the code's results at every build. "
        "If one differs, the site is not published.",
    ),
    "checked": ("已与代码核对", "Checked against the code"),
    "quote": ("正文", "Text"),
    "computed": ("代码算出", "Computed"),
    "status": ("状态", "State"),
    "holds": ("一致", "Agrees"),
    "holds_rounded": ("舍入后一致", "Agrees when rounded"),
    "true": ("成立", "True"),
    "dormant": (
        "以下课程尚未导入，它们的核对项暂未启用",
        "Dormant until their lessons are imported",
    ),
    "download_lab": ("下载 Notebook（.ipynb）", "Download the notebook (.ipynb)"),
    "lab_needs": ("所需的课程代码已随附。先安装", "The course's code comes with it. First install"),
    "lab_setup": (
        "先运行这一格：它把本实验用到的课程代码写到 {}/，你可以在那里阅读和修改。",
        "Run this cell first: it writes the course code for this lab to {}/, to read and edit.",
    ),
    "lab_output": ("上面这段代码画出的图", "The figure drawn by the code above"),
    "lab_undefined": (
        "定义以下名字的代码没有随附，请先自己写出：",
        "The code that defines these is not included. Write it first: ",
    ),
    "unsupported_output": (
        "这项内容无法在网页上显示，请在 Notebook 中运行查看。",
        "This cannot be shown on a page. Run the notebook to see it.",
    ),
    "embedded_output": ("嵌入的内容请另行打开：", "Open the embedded content:"),
    "moved": ("这一课已经移到", "This lesson has moved to"),
    "skip": ("跳到正文", "Skip to the text"),
    "lesson_count": ("{} 课", "Lessons: {}"),
    "lab_count": ("{} 个实验", "Labs: {}"),
    "figure_count": ("{} 张由代码算出的图", "Computed figures: {}"),
    "claim_count": ("{} 处与代码核对", "Checked claims: {}"),
    "prerequisite": ("先读", "Read first:"),
    "see": ("另见", "See also:"),
    "steps": ("逐步查看，可用左右方向键", "Steps; the arrow keys work too"),
    "step_back": ("上一步", "Previous step"),
    "step_forward": ("下一步", "Next step"),
    "enlarged": ("放大的图", "Enlarged figure"),
    "copy_link": ("复制这一段的链接", "Copy a link to this block"),
    "link_copied": ("链接已复制", "Link copied"),
    "copy_code": ("复制代码", "Copy the code"),
    "code_copied": ("代码已复制", "Code copied"),
    "not_copied": ("浏览器不允许复制", "The browser does not allow copying"),
    "search": ("搜索", "Search"),
    "search_hint": ("搜索课文、图注、实验和代码", "Search lessons, captions, labs and code"),
    "search_help": (
        "输入任意一段文字；几个词之间用空格隔开。",
        "Type any part of a word or sentence, or several words.",
    ),
    "searching": ("正在搜索……", "Searching…"),
    "results": ("找到 {} 处", "Results: {}"),
    "no_results": ("没有找到。试试更短的词。", "Nothing found. Try a shorter word."),
    "more_results": ("显示更多", "Show more"),
    "search_failed": (
        "索引没有全部载入，结果可能不全。请检查网络，再输入一次。",
        "The index did not load in full, so results may be missing. Type again to retry.",
    ),
    "changed": (
        "这个链接被引用之后，下面这一段有过修改。",
        "The block below has changed since this link was made.",
    ),
    "deleted_near": (
        "链接指向的那一段已经删除，下面是原来离它最近的一段。",
        "The block that this link names was deleted. The one below stood nearest to it.",
    ),
    "deleted": ("链接指向的那一段已经删除。", "The block that this link names was deleted."),
    "no_anchor": (
        "找不到链接指向的那一段，地址可能不完整。",
        "There is no such block. The address may have been cut short.",
    ),
    "no_table": (
        "暂时查不到链接指向的内容现在何处。请检查网络，再刷新一次。",
        "Could not look up where this link leads today. Check the connection and reload.",
    ),
    "missing": ("没有这个页面", "There is no such page"),
    "missing_help": (
        "地址可能少了几个字，或者多了一个标点。搜索你记得的任何一句话，或者从目录里找。",
        "The address may be cut short or mistyped. Search for any words that you remember, "
        "or look in the contents.",
    ),
    "twins": (
        "每一课都有 Markdown 版本；把 .md 换成 .html 是网页，换成 .json 是带 id 和哈希的块。",
        "Each lesson is linked as Markdown. For its page, replace .md with .html; "
        "for its blocks with their ids and hashes, with .json.",
    ),
    "retired": ("这一课已经撤下。", "This lesson has been withdrawn."),
}


@cache
def words_for(language: str) -> dict[str, str]:
    column = 0 if language.startswith("zh") else 1
    return {key: pair[column] for key, pair in _WORDS.items()}
